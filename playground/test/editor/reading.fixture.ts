export { readAssetFile } from "../../../packages/editor/src/panels/files/assetFile.js";
export { readRecordingFile } from "../../../packages/editor/src/panels/recording/recordingFile.js";
