import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CameraAsset } from "../asset/cameraAsset.js";
import type { ParameterInfo } from "../contracts/parameters.js";
import type { CurvePoints } from "../maths/curve.js";

/** What generated declarations say of an asset: the type of each parameter, and the names of the rigs. */
export interface AssetNames {
  readonly parameters: Readonly<Record<string, ParameterInfo["type"]>>;
  readonly rigs: string;
}

/** Carries an asset's names from call to call. Only the compiler sees it: no value has this member. */
export interface WithNames<TNames extends AssetNames> {
  readonly "~names"?: TNames;
}

/** An imported asset file, as its generated declaration has it. It goes wherever an asset goes. */
export type TypedAssetSource<TNames extends AssetNames> = (string | object) & WithNames<TNames>;

/** What `parseCameraAsset` makes of one. */
export type TypedCameraAsset<TNames extends AssetNames> = CameraAsset & WithNames<TNames>;

/** `TPlain` for an asset that has no declaration. */
export type IfNamed<TNames extends AssetNames, TNamed, TPlain> = AssetNames extends TNames ? TPlain : TNamed;

export interface ValueByType {
  number: number;
  boolean: boolean;
  string: string;
  vector: readonly [number, number, number];
  curve: CurvePoints;
  trigger: boolean;
}

export interface InputByType {
  number: number;
  boolean: boolean;
  string: string;
  vector: Vector3 | readonly number[];
  curve: readonly (readonly number[])[];
  trigger: never;
}

export type ParameterName<TNames extends AssetNames, TType = Exclude<ParameterInfo["type"], "trigger">> = {
  [Name in keyof TNames["parameters"] & string]: TNames["parameters"][Name] extends TType ? Name : never;
}[keyof TNames["parameters"] & string];

export type RigNames<TNames extends AssetNames> = TNames["rigs"] | readonly TNames["rigs"][];

type NamedInputs<TNames extends AssetNames> = {
  readonly [Name in ParameterName<TNames>]?: InputByType[TNames["parameters"][Name]];
};

/** Options whose `parameters` are held to an asset's. An empty object type would take any key, so that case is apart. */
export type NamedOptions<TOptions extends { parameters?: object }, TNames extends AssetNames> = IfNamed<
  TNames,
  Omit<TOptions, "parameters"> & {
    parameters?: [ParameterName<TNames>] extends [never]
      ? Readonly<Record<string, never>>
      : Extract<NamedInputs<TNames>, TOptions["parameters"]>;
  },
  TOptions
>;
