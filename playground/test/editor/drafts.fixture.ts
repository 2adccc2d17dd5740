export { Drafts } from "../../src/editor/files/drafts.js";
