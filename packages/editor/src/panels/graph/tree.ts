export * from "../../model/tree.js";
