# Reads the help of `tool`, or of mapbake itself if that is empty. Writes it in a `form`: as a man page, or as the
# tool's part of the completion file for bash, zsh or fish.

/^Usage: / { usage = substr($0, 8); next }
usage == "" && /^ / { table[++table_count] = $0; next }
usage == "" { summary = summary (summary == "" ? "" : " ") $0; next }
/^$/ { next }
/^[A-Z][A-Za-z ]*:$/ { section = substr($0, 1, length($0) - 1); next }
section == "Examples" { examples[++example_count] = substr($0, 3); next }
/^[^ ]/ { remarks = remarks " " $0; next }
/^   / { sub(/^ +/, ""); help[count] = help[count] (help[count] == "" ? "" : " ") $0; next }
{
    term = substr($0, 3)
    heading[++count] = section == "" || section == "Positionals" ? "Arguments" : section
    if (match(term, /  +/)) {
        help[count] = substr(term, RSTART + RLENGTH)
        term = substr(term, 1, RSTART - 1)
    }
    gsub(/, /, ",", term)
    if (match(term, / /)) {
        value[count] = substr(term, RSTART + 1)
        term = substr(term, 1, RSTART - 1)
    }
    names[count] = term
}

function replaced(text, old, new,    at, result) {
    while ((at = index(text, old)) > 0) {
        result = result substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return result text
}

function is_option(i) { return names[i] ~ /^-/ }

# The words that an option takes: "a|b" as its value, or "a (default), b, or ..." in its help.
function choices(i,    list) {
    if (value[i] ~ /\|/) return replaced(value[i], "|", " ")
    if (!match(help[i], /[a-z]+ \(default\)(, [a-z]+)*, or /)) return ""
    list = substr(help[i], RSTART, RLENGTH - length(", or "))
    return replaced(replaced(list, " (default)", ""), ",", "")
}

function takes_path(i) { return value[i] ~ /FILE|DIR|FOLDER|OUT|STYLE/ }

function roff(text) { return "\\&" replaced(replaced(replaced(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq") }

function write_man(    page, brief, i) {
    page = tool == "" ? "mapbake" : "mapbake-" tool
    brief = summary
    sub(/[.:]( .*)?$/, "", brief)
    printf ".TH %s 1 \"\" \"%s\" \"mapbake manual\"\n.nh\n.ad l\n", toupper(page), version
    printf ".SH NAME\n%s \\- %s\n", page, tolower(substr(brief, 1, 1)) substr(brief, 2)
    printf ".SH SYNOPSIS\n%s\n.SH DESCRIPTION\n%s\n", roff(usage), roff(summary remarks)
    for (i = 1; i <= table_count; i++) print ".nf\n" roff(table[i]) "\n.fi"
    for (i = 1; i <= count; i++) {
        if (heading[i] != heading[i - 1]) print ".SH " toupper(heading[i])
        printf ".TP\n\\fB%s\\fR", roff(replaced(names[i], ",", ", "))
        printf "%s\n%s\n", value[i] == "" ? "" : " \\fI" roff(value[i]) "\\fR", roff(help[i])
    }
    print ".SH EXAMPLES\n.nf"
    for (i = 1; i <= example_count; i++) print roff(examples[i])
    print ".fi\n.SH SEE ALSO"
    print tool == "" ? "\\fBmapbake\\-\\fICOMMAND\\fR(1), and the manual in share/doc/mapbake" : "\\fBmapbake\\fR(1)"
}

function write_bash(    all, i) {
    for (i = 1; i <= count; i++) {
        if (tool == "" || is_option(i)) all = all " " replaced(names[i], ",", " ")
        if (is_option(i) && value[i] != "")
            printf "        %s:%s) words='%s' ;;\n", tool, replaced(names[i], ",", " | " tool ":"), choices(i)
    }
    printf "        %s='%s' ;;\n", tool == "" ? "help:*) words" : tool ":*) options", substr(all, 2)
}

function zsh_quoted(text) { return "'" replaced(text, "'", "'\\''") "'" }

function write_zsh(    all, i, k, n, name, action, text) {
    for (i = 1; i <= count; i++) {
        if (tool == "") all = all " \\\n        " zsh_quoted(names[i] ":" help[i])
        if (!is_option(i)) continue
        action = takes_path(i) ? "_files" : " "
        if (choices(i) != "") action = "{compadd " choices(i) (takes_path(i) ? "; _files" : "") "}"
        text = "[" replaced(replaced(help[i], "[", "\\["), "]", "\\]") "]"
        if (value[i] != "") text = text ":" replaced(value[i], ":", "\\:") ":" action
        n = split(names[i], name, ",")
        for (k = 1; k <= n; k++) all = all " \\\n        " zsh_quoted("*" name[k] text)
    }
    if (tool == "") print "    help) local -a commands=(" all ")\n        _describe command commands ;;"
    else print "    " tool ") _arguments" all " '*:file:_files' ;;"
}

function fish_quoted(text) { return "'" replaced(replaced(text, "\\", "\\\\"), "'", "\\'") "'" }

function write_fish(    i, rule) {
    for (i = 1; i <= count; i++) {
        if (tool != "" && !is_option(i)) continue
        rule = tool == "" ? " -f -a " names[i] : replaced(replaced("," names[i], ",--", " -l "), ",-", " -s ")
        if (value[i] != "") rule = rule (takes_path(i) ? " -r" : " -x") " -a " fish_quoted(choices(i))
        print "complete -c mapbake -n '__mapbake_is " (tool == "" ? "help" : tool) "'" rule " -d " fish_quoted(help[i])
    }
}

END {
    if (form == "man") write_man()
    if (form == "bash") write_bash()
    if (form == "zsh") write_zsh()
    if (form == "fish") write_fish()
}
