/** For those who take no unset variables. */
export function withoutUnset(env: NodeJS.ProcessEnv): Record<string, string> {
  const isSet = (entry: [string, unknown]): entry is [string, string] => entry[1] !== undefined;
  return Object.fromEntries(Object.entries(env).filter(isSet));
}
