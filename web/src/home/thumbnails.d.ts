/** Written at build time by `build/thumbnails.ts`. */
declare module "virtual:thumbnails" {
  const figures: [name: string, figure: import("../core/types.ts").Figure][];
  export default figures;
}
