export { readAssetFile } from "../../src/editor/files/assetFile.js";
export { readRecordingFile } from "../../src/editor/recording/recordingFile.js";
