export { type CameraDebugger, type DebuggerOptions, showDebugger } from "./debugger.js";
