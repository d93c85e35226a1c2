// Search over `searchIndex`, whose rows are [name, signature, summary, address]. `?search=text` starts one.
"use strict";

const MOST_RESULTS = 50;
const box = document.getElementById("search-box");
const results = document.getElementById("search-results");
const article = document.querySelector("article");

// `keepIf` and `keep_if` are one name.
const fold = (text) => text.toLowerCase().replaceAll("_", "");

// Lower is better, and -1 is no match.
function rank([name, signature, summary], query) {
    const full = fold(name);
    const bare = full.slice(full.lastIndexOf(".") + 1);
    const text = fold(`${name} ${signature} ${summary}`);
    const words = query.split(/\s+/);
    return [
        bare === query || full === query,
        bare.startsWith(query) || full.startsWith(query),
        words.every((word) => full.includes(word)),
        fold(signature).includes(query),
        words.every((word) => text.includes(word)),
    ].indexOf(true);
}

function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
}

function result([name, signature, summary, address]) {
    const link = element("a", element("code", element("b", name), " ", signature), element("span", summary));
    link.href = address;
    return link;
}

function search() {
    const query = fold(box.value.trim());
    results.hidden = query === "";
    article.hidden = !results.hidden;
    const ranked = searchIndex.map((row) => [rank(row, query), row]).filter(([order]) => order >= 0);
    const best = query === "" ? [] : ranked.sort(([a], [b]) => a - b).slice(0, MOST_RESULTS);
    const count = ranked.length > best.length ? `The first ${best.length} of ${ranked.length}` : `${best.length}`;
    const heading = element("p", `${count} ${ranked.length === 1 ? "result" : "results"}`);
    results.replaceChildren(heading, ...best.map(([, row]) => result(row)));
}

function leaveSearch() {
    box.value = "";
    search();
}

function moveFocus(step) {
    const stops = [box, ...results.querySelectorAll("a")];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
}

box.addEventListener("input", () => {
    search();
    scrollTo(0, 0);
});
// A link within this page can only be scrolled to once the page is shown again.
document.addEventListener("click", (event) => event.target.closest("a") && leaveSearch());
document.addEventListener("keydown", (event) => {
    const inBox = event.target === box;
    if (event.key === "/" && !inBox) box.focus();
    else if (event.key === "Escape") leaveSearch();
    else if (event.key === "Enter" && inBox) results.querySelector("a")?.click();
    else if (event.key === "ArrowDown" && !results.hidden) moveFocus(1);
    else if (event.key === "ArrowUp" && !results.hidden) moveFocus(-1);
    else return;
    event.preventDefault();
});

box.value = new URLSearchParams(location.search).get("search") ?? "";
search();
