import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { StoredNames } from "../support/stored.js";

export const storedGrade: StoredNames = {
  isUsed: "IsUsed",
  exposure: "Exposure",
  contrast: "Contrast",
  vignette: "Vignette",
  tint: "Tint",
  blur: "Blur",
  focus: "Focus",
  fade: "Fade",
  fadeTint: "FadeTint",
};

/** The look of the picture, which `PostProcess` sets. Each number is 0 when neutral, and blends linearly. */
export class Grade {
  /** Whether any `PostProcess` node has had a part in it, even a neutral one. */
  isUsed = false;
  exposure = 0;
  /** The factor, less 1. */
  contrast = 0;
  vignette = 0;
  /** Red, green and blue, times the vignette. */
  readonly tint: Vector3 = new Vector3();
  blur = 0;
  /** The distance times the blur, so that a rig with no blur does not pull the focus. */
  focus = 0;
  fade = 0;
  /** Red, green and blue, times the fade. */
  readonly fadeTint: Vector3 = new Vector3();

  clear(): void {
    this.isUsed = false;
    this.exposure = this.contrast = this.vignette = this.blur = this.focus = this.fade = 0;
    this.tint.setAll(0);
    this.fadeTint.setAll(0);
  }

  addScaled(other: Grade, factor: number): void {
    this.isUsed = true;
    this.exposure += other.exposure * factor;
    this.contrast += other.contrast * factor;
    this.vignette += other.vignette * factor;
    other.tint.scaleAndAddToRef(factor, this.tint);
    this.blur += other.blur * factor;
    this.focus += other.focus * factor;
    this.fade += other.fade * factor;
    other.fadeTint.scaleAndAddToRef(factor, this.fadeTint);
  }
}

export const storedEffects: StoredNames = {
  isShaken: "IsShaken",
  shakeOffset: "ShakeOffset",
  shakeAngles: "ShakeAngles",
  grade: "Grade",
  bars: "Bars",
  variables: "Variables",
};

/** What goes along with a pose and blends with it, without being part of its place or lens. All of it starts as 0. */
export class Effects {
  isShaken = false;
  /** Right, up and forward. */
  readonly shakeOffset: Vector3 = new Vector3();
  /** Yaw, pitch and roll. */
  readonly shakeAngles: Vector3 = new Vector3();
  readonly grade: Grade = new Grade();
  /** The logarithm of the picture's aspect ratio over the view's: above 0 for bars at the top and bottom. */
  bars = 0;
  /** In the order in which the system first met their names. */
  private readonly variables: number[] = [];

  /** The shape of the picture that the bars leave of a view. */
  aspectRatioIn(view: { readonly aspectRatio: number }): number {
    return this.bars === 0 ? view.aspectRatio : view.aspectRatio * Math.exp(this.bars);
  }

  variable(index: number): number {
    return index < this.variables.length ? this.variables[index] : 0;
  }

  setVariable(index: number, value: number): void {
    const { variables } = this;
    while (variables.length < index) variables.push(0);
    variables[index] = value;
  }

  copyFrom(other: Effects): void {
    if (other === this) return;
    const { variables } = this;
    if (this.isShaken) this.shakeAngles.copyFrom(this.shakeOffset.setAll(0));
    this.isShaken = false;
    this.bars = 0;
    if (this.grade.isUsed) this.grade.clear();
    for (let index = 0; index < variables.length; index++) variables[index] = 0;
    this.addScaled(other, 1);
  }

  blendToward(other: Effects, amount: number): void {
    this.addScaled(this, -amount);
    this.addScaled(other, amount);
  }

  addScaled(other: Effects, factor: number): void {
    if (other.isShaken) {
      this.isShaken = true;
      other.shakeOffset.scaleAndAddToRef(factor, this.shakeOffset);
      other.shakeAngles.scaleAndAddToRef(factor, this.shakeAngles);
    }
    this.bars += other.bars * factor;
    if (other.grade.isUsed) this.grade.addScaled(other.grade, factor);
    for (let index = 0; index < other.variables.length; index++) {
      this.setVariable(index, this.variable(index) + other.variables[index] * factor);
    }
  }
}
