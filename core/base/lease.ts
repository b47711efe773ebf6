export interface Lease<Value> {
  value: Value;
  /** Resolves once its owner has tidied up. */
  release: () => Promise<void>;
}

/** Keeps what `lend` gives only for the length of a callback, until it is released. */
export function lease<Value>(
  lend: (keep: (value: Value) => Promise<void>) => Promise<unknown>,
): Promise<Lease<Value>> {
  return new Promise((resolve, reject) => {
    const keep = (value: Value): Promise<void> =>
      new Promise((letGo) => {
        const release = async (): Promise<void> => {
          letGo();
          await lent;
        };
        resolve({ value, release });
      });
    const lent = lend(keep).catch(reject);
  });
}
