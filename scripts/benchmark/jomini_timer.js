// jomini_timer.js NODE_MODULES ENCODING LIST objects|tokens: prints the seconds that jomini takes to parse the files
// named in the JSON file LIST, which are read beforehand. With `tokens` it stops short of giving their content.
const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");

const [modules, encoding, list, result] = process.argv.slice(2);
const { Jomini } = createRequire(path.resolve(modules, "..", "index.js"))("jomini");
const texts = JSON.parse(fs.readFileSync(list, "utf8")).map((name) => fs.readFileSync(name));

Jomini.initialize().then((parser) => {
    const start = performance.now();
    for (const text of texts) {
        try {
            parser.parseText(text, { encoding }, result === "tokens" ? () => null : undefined);
        } catch {
            // A file that it refuses still counts as parsed.
        }
    }
    console.log((performance.now() - start) / 1000);
});
