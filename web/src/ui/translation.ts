// A browser's translator swaps text nodes for its own, and Preact would go on writing to the ones it took out: the
// player would read the last step's words beside this step's picture. So each run of text gets an element of its own,
// which is replaced whole when its words change.

import { type ComponentChild, Fragment, h, options, type VNode } from "preact";

const RUN = "x-words";
/** These may hold nothing but text, or are not HTML. */
const BARE = new Set<unknown>([RUN, "option", "textarea", "text", "tspan", "title"]);

const isText = (child: ComponentChild): boolean => typeof child === "string" || typeof child === "number";

function wrapped(children: ComponentChild[]): ComponentChild[] {
  const result: ComponentChild[] = [];
  let words = "";
  for (const [at, child] of children.entries()) {
    if (!isText(child)) {
      result.push(Array.isArray(child) ? wrapped(child) : child);
      continue;
    }
    words += child;
    // A sentence is translated in one piece. The other children keep their places, and so their state.
    const isLast = !isText(children[at + 1]);
    result.push(isLast && words ? h(RUN, { key: `${at} ${words}` }, words) : null);
    if (isLast) words = "";
  }
  return result;
}

export function surviveTranslators(): void {
  options.vnode = (vnode: VNode): void => {
    const { type, props } = vnode;
    if (type === "option") vnode.key = `${vnode.key} ${props.children}`;
    if ((typeof type !== "string" && type !== Fragment) || BARE.has(type)) return;
    if (Array.isArray(props.children)) props.children = wrapped(props.children);
    else if (isText(props.children)) props.children = wrapped([props.children]);
  };
}
