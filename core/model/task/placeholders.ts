/** `${name}`, or its escape `$${name}`. The groups are the extra `$`, and the name. */
export const PLACEHOLDERS = /\$(\$?)\{([^{}]+)\}/g;

/** The parameter's name, where a text is nothing but its placeholder. */
export function loneParameterIn(text: string): string | undefined {
  return /^\$\{([^{}]+)\}$/.exec(text)?.[1];
}
