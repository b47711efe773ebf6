export const IDENTITY = {
  maker: 'Playproof',
  brand: 'playproof',
  model: 'Sim Phone',
  product: 'simphone',
  device: 'sim',
  release: '13',
  sdk: '33',
  fingerprint: 'playproof/simphone/sim:13/PP1A.000001.001/1:user/release-keys',
  /** Only what is served: the adb command line changes protocol by these. */
  features: 'shell_v2,cmd',
} as const;

export const SYSTEM_SERVER_PID = 1312;

/** The processes that are always there, by name. */
export const SYSTEM_PIDS = new Map([
  ['system_server', SYSTEM_SERVER_PID],
  ['com.android.systemui', 1630],
  ['com.android.launcher3', 1894],
]);
