// The service serves the JavaScript client as the folder `client` of the web client.
export * from "../../../../clients/javascript/index.js";
