export { NUMBERS, type Settings, SurveyError, type SurveyOptions } from "./options.js";
export { type Fault, FAULTS, type Findings, type Ground, type Place, type Survey, type Totals } from "./result.js";
export { type NamedAsset, survey } from "./survey.js";
