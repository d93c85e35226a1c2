// Starts `roc lsp` when a Roc file is opened.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = () => {
    const command = workspace.getConfiguration("roc").get("path");
    const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "roc" }));
    client = new LanguageClient("roc", "Roc", { command, args: ["lsp"] }, { documentSelector });
    return client.start();
};

exports.deactivate = () => client?.stop();
