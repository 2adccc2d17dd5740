import { gameplayCameras } from "babylon-gameplay-cameras/vite";
import { defineConfig } from "vite";

export default defineConfig({ plugins: [gameplayCameras()] });
