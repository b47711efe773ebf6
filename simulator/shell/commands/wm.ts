import { illegalArgument, withVerbs } from '../command.ts';

export const wm = withVerbs({
  size: (args, { phone, out }) => {
    if (args.length > 0) throw illegalArgument('size', 'the display size cannot be overridden');
    const { width, height } = phone.display.naturalSize;
    out(`Physical size: ${width}x${height}\n`);
  },
  density: (_args, { phone, out }) => out(`Physical density: ${phone.display.density}\n`),
  'dismiss-keyguard': (_args, { phone }) => phone.power.dismissKeyguard(),
});
