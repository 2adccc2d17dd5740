/** Made by a plugin in vite.config.ts. */
declare module "virtual:script-build" {
  const code: string;
  export default code;
}
