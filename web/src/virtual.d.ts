declare module "virtual:catalogue" {
  const index: import("./catalogue.ts").Index;
  export default index;
}
