// The steps that make the multi-touch helper's dex. They need a JDK and Maven.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const INJECTOR = fileURLToPath(new URL('../injector', import.meta.url));
const JARS = 'jars';

const ANDROID_STUBS = {
  artifact: 'com.google.android:android:4.1.1.4',
  sha256: '84072541cbb711eff89f7277100ff854929a446dba7ceb1b195c340e0b4fd3cb',
};
/** AOSP's dx. Its successor, D8, is not on Maven Central. */
const DEX_COMPILER = {
  artifact: 'com.jakewharton.android.repackaged:dalvik-dx:16.0.1',
  sha256: '1e4b645628e3bdb097b5331d669e177ef235a551582a8c646dbe36865e541907',
};

export function sha256(bytes) {
  return createHash('sha256').update(bytes).digest('hex');
}

/** The same on every system, so that a committed dex can be held to its sources without a JDK. */
export function sourcesSha256() {
  return sha256(Buffer.concat(javaFiles('src').map((file) => readFileSync(file))));
}

/** Compiles a folder of injector/. Java 8's class files are the newest that dx reads. */
export function compile(folder, classes) {
  const flags = ['--release', '8', '-encoding', 'UTF-8', '-Xlint:all,-options', '-Werror'];
  const classPath = fetchJar(ANDROID_STUBS);
  mkdirSync(classes, { recursive: true });
  run('javac', [...flags, '-cp', classPath, '-d', classes, ...javaFiles(folder)]);
}

export function makeDex(classes, dex) {
  const dx = ['-cp', fetchJar(DEX_COMPILER), 'com.android.dx.command.Main'];
  run('java', [...dx, '--dex', `--output=${dex}`, classes]);
}

function javaFiles(folder) {
  return readdirSync(join(INJECTOR, folder), { recursive: true })
    .map(String)
    .filter((name) => name.endsWith('.java'))
    .sort()
    .map((name) => join(INJECTOR, folder, name));
}

/** Maven does the fetching, so the mirrors, proxies and logins in the user's settings apply. */
function fetchJar({ artifact, sha256: pinned }) {
  const [, name, version] = artifact.split(':');
  const jar = join(INJECTOR, JARS, `${name}-${version}.jar`);
  if (!existsSync(jar)) {
    const copy = ['dependency:copy', `-Dartifact=${artifact}`, `-DoutputDirectory=${JARS}`];
    // On Windows it is a batch file, which only a shell can start. No argument needs quoting.
    run('mvn', ['--batch-mode', '--quiet', ...copy], { shell: process.platform === 'win32' });
  }
  if (sha256(readFileSync(jar)) === pinned) return jar;
  rmSync(jar);
  throw new Error(`${artifact} does not have its pinned checksum. Check your Maven mirror.`);
}

function run(program, args, options = {}) {
  const ran = spawnSync(program, args, { cwd: INJECTOR, encoding: 'utf8', ...options });
  if (ran.error) throw new Error(`Cannot run ${program}. Install a JDK (11 or later) and Maven.`);
  if (ran.status !== 0) throw new Error(`${program} failed:\n${ran.stdout}${ran.stderr}`);
}
