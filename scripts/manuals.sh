#!/usr/bin/env bash
# manuals.sh BIN OUT TOOL...: writes the man pages and the shells' completion files into OUT, from the tools' own help.
set -euo pipefail
export LC_ALL=C
bin=$1 out=$2
shift 2

# convert FORM [TOOL]
convert() {
    "$bin/mapbake" ${2:+"$2"} --help |
        awk -v form="$1" -v tool="${2-}" -v version="$version" -f "$(dirname "$0")/manuals.awk"
}

version=$("$bin/mapbake" --version)
rm -rf "$out/man1"
mkdir -p "$out/man1"
convert man >"$out/man1/mapbake.1"
for tool in "$@"; do convert man "$tool" >"$out/man1/mapbake-$tool.1"; done

# completion SHELL FILE HEAD TAIL
completion() {
    {
        printf '%s\n' "$3"
        for tool in '' "${tools[@]}"; do convert "$1" "$tool"; done
        printf '%s\n' "$4"
    } >"$out/$2"
}

tools=("$@")
# shellcheck disable=SC2016 # these are for the users' shells to expand
{
    completion bash mapbake.bash '_mapbake() {
    local command=${COMP_WORDS[1]} typed=${2#=} before=$3 words= options=
    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}
    ((COMP_CWORD > 1)) || command=help
    case $command:$before in' '    esac
    [[ $typed != -* ]] || words+=" $options"
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}
complete -o default -F _mapbake mapbake'

    completion zsh _mapbake '#compdef mapbake
local command=help
if ((CURRENT > 2)); then
    command=$words[2]
    shift words
    ((CURRENT--))
fi
case $command in' 'esac'

    completion fish mapbake.fish 'function __mapbake_is
    set -l words (commandline -opc) help
    test "$words[2]" = $argv[1]
end' ''
}
