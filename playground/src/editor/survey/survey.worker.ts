import HavokPhysics from "@babylonjs/havok";
import wasmUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm?url";
import { survey, SurveyError } from "../../../../packages/survey/src/index.js";
import type { Answer, Job } from "./messages.js";

const answer = (message: Answer): void => postMessage(message);

addEventListener("message", async ({ data: { level, asset, options } }: MessageEvent<Job>) => {
  let percent = -1;
  const onProgress = (doing: string, share: number): void => {
    if (percent !== (percent = Math.floor(100 * share))) answer({ doing, share });
  };
  try {
    const havok = await HavokPhysics({ locateFile: () => wasmUrl });
    answer({ survey: survey(havok, level, [asset], { ...options, onProgress }) });
  } catch (error) {
    if (!(error instanceof SurveyError)) console.error(error);
    answer({ failure: error instanceof SurveyError ? error.message : `The survey failed. ${error}` });
  }
});
