/** What the conformance suite needs to try a node. Each node has one, in a file named after its `type`. */
export interface NodeSample {
  /** The fields that have no default, and no others. */
  required?: object;
  /** Sets of fields that between them use all that the node does. Local vectors only: the suite mirrors the scene. */
  variants: object[];
  /** Nodes that it needs ahead of it, and after it. The targets are `target` and `enemy`. */
  before?: object[];
  after?: object[];
  /** Whether it picks among choices, and so may pick another at another frame rate. The tour then compares the rates. */
  plans?: boolean;
  /** Rigs that it uses. */
  rigs?: object;
}
