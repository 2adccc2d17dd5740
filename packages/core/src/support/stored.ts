/**
 * What a recording saves of some state: for each property, the name that it is stored under, or null if it is not saved
 * (a link, or something that is worked out anew). Stored names never change, so properties can.
 *
 * A class gives these as `static stored`. For plain objects, or a list or map of them, give the name together with
 * their own names, or with "data" to store their keys as they are.
 */
export interface StoredNames {
  readonly [property: string]: string | null | readonly [name: string, parts: StoredNames | "data"];
}
