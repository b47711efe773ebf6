import { gistOf } from '../shell/gist.ts';

export interface InstallFailure {
  /** Android's own code, such as INSTALL_FAILED_OLDER_SDK. Null where it gives none. */
  reason: string | null;
  cause: string;
  remedy: string;
}

// prettier-ignore
const EXPLANATIONS: [reason: RegExp, cause: string, remedy: string][] = [
  [/UPDATE_INCOMPATIBLE/, 'The installed app is signed with another key.',
    'Uninstall it first, which erases its data, or sign the build with the same key.'],
  [/VERSION_DOWNGRADE/, 'The installed app is a newer version.',
    'Pass allow_downgrade, which works for debuggable builds, or uninstall it first.'],
  [/NO_MATCHING_ABIS/, "The APK has no native code for this phone's processor.",
    'Use a build for it: most phones need arm64-v8a, and emulators x86_64.'],
  [/INSUFFICIENT_STORAGE/, 'The phone is out of space.', 'Free some, and try again.'],
  [/OLDER_SDK/, 'The app needs a newer Android.', 'Use another phone, or lower minSdkVersion.'],
  [/DEPRECATED_SDK_VERSION/, 'The app targets an Android that is too old for this phone.',
    'Raise its targetSdkVersion.'],
  [/MISSING_SPLIT/, 'The APK is only one part of an app bundle.', 'Build a universal APK.'],
  [/USER_RESTRICTED|ABORTED/, 'The phone did not let the install go ahead.',
    'Turn on "Install via USB" in its developer options, and accept the prompt on its screen.'],
  [/VERIFICATION/, "The phone's app check rejected it.",
    'Turn off "Verify apps over USB" in its developer options.'],
  [/CONFLICTING_PROVIDER|DUPLICATE_PERMISSION/, 'Another app has one of its providers or permissions.',
    'Uninstall the other build of this app.'],
  [/CERTIFICATE/, 'The APK is not signed, or its signature is damaged.', 'Sign it with apksigner.'],
  [/PARSE_FAILED|INVALID_APK/, 'The phone cannot read the APK.', 'Build or download it again.'],
];

/** Reads `pm install`, whose exit code cannot be trusted. Undefined for a success. */
export function parseInstallFailure(text: string): InstallFailure | undefined {
  if (/^Success\s*$/m.test(text)) return undefined;
  const stated = /\bINSTALL_(?:PARSE_)?FAILED_[A-Z_]+/.exec(text)?.[0];
  // Lack of space is often thrown before the installer can name it.
  const reason =
    stated ?? (text.includes('not enough space') ? 'INSTALL_FAILED_INSUFFICIENT_STORAGE' : null);
  const [, cause, remedy] = EXPLANATIONS.find(([known]) => known.test(reason ?? '')) ?? [];
  return {
    reason,
    cause: cause ?? `The phone said: ${gistOf(text)}`,
    remedy: remedy ?? "Look for PackageManager in the phone's log.",
  };
}
