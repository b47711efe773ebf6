// What devices print, in the forms that the parsers tell apart. No phone printed these.

export const DEVICE_LIST = `List of devices attached
R58M12ABCDE            device usb:1-1 product:a52 model:SM_A525F device:a52q transport_id:1
adb-X1-ab (2)._adb-tls-connect._tcp\tdevice
10.0.0.7:5555\tunauthorized
0123 no permissions (user in plugdev group; are your udev rules wrong?); see [device]
`;

export const MDNS_LIST = `List of discovered mdns services
adb-X1-ab (2)\t_adb-tls-connect._tcp.\t10.0.0.7:37001
studio-a1\t_adb-tls-pairing._tcp\t10.0.0.7:41234
`;

export const LOGS = [
  `--------- beginning of crash
03-04 05:06:07.890  4321  4321 E AndroidRuntime: FATAL EXCEPTION: main
03-04 05:06:07.890  4321  4321 E AndroidRuntime: Process: com.example.game, PID: 4321
03-04 05:06:07.890  4321  4321 E AndroidRuntime: java.lang.Error: signal 11 (SIGSEGV)
03-04 05:06:07.890  4321  4321 E AndroidRuntime: \tat com.example.Shop.buy(Shop.java:7)
03-04 05:06:07.890  4321  4321 E AndroidRuntime: Caused by: java.lang.NullPointerException: 商店
`,
  `1772600767.890 77 78 F libc    : Fatal signal 11 (SIGSEGV), code 1 in tid 78 (Main), pid 77 (om.example.game)
1772600767.990 90 90 F DEBUG   : pid: 77, tid: 78, name: Main  >>> com.example.game <<<
1772600767.990 90 90 F DEBUG   : signal 11 (SIGSEGV), code 1, fault addr 0x0
1772600767.990 90 90 F DEBUG   : Abort message: 'out of gems'
1772600767.990 90 90 F DEBUG   :       #00 pc 00707b0  /lib/libc.so (abort+156)
1772600768.000 5 6 E ActivityManager: ANR in com.example.game (com.example.game/.Main)
1772600768.000 5 6 E ActivityManager: PID: 77
1772600768.000 5 6 E ActivityManager: Reason: Input dispatching timed out
`,
  `1.000 7 8 E Unity   : NullReferenceException: Object reference not set
1.000 7 8 E Unity   : Shop.Buy (System.Int32 id) (at Assets/Shop.cs:7)
1.000 7 8 E Unity   :   at Shop.Open () [0x00000] in <00000000>:0
1.000 7 8 E Unity   : ClassNotFoundException: com.google.android.play.core.Assets
2.000 7 8 D cocos2d-x: [LUA ERROR] shop.lua:7: attempt to index a nil value
2.000 7 8 D cocos2d-x: shop.lua:7: in function 'buy'
3.000 7 8 E flutter : Unhandled Exception: Bad state
3.000 7 8 E flutter : #0   main (package:a/b.dart:7)
`,
];

export const WINDOWS = `  Display: mDisplayId=2
    cur=100x100
  Display: mDisplayId=0 rootTasks=2
    init=1080x2340 440dpi cur=2340x1080 app=2340x1080
  mCurrentFocus=Window{1a2b u0 com.example.game/.Main}
  mFocusedApp=AppWindowToken{1 token=Token{2 ActivityRecord{3c4d u0 com.example.game/.Main t7}}}
    mRotation=1 isKeyguardShowing=false
  KeyguardServiceDelegate
    showing=false
    secure=true
  Window #0 Window{1a2b u0 com.example.game/.Main}:
      fl=LAYOUT_IN_SCREEN SECURE
  topResumedActivity=ActivityRecord{3c4d u0 com.example.game/.Main t7}
  mWakefulness=Awake
Physical size: 1080x2340
Display 4619827259835644672 (HWC display 0): port=0
`;

export const VITALS = `RequestedLayerState{9f SurfaceView[com.example.game/.Main](BLAST)#12 parentId=11}
16666666
1000000\t2000000\t3000000
1234.56 7890.12
77 (example (game)) S 1 2 0 0 -1 4 5 0 6 0 700 80 0 0 10 -10 40 0 120000 9
  TOTAL PSS:   312000   TOTAL RSS: 400000
  present: true
  temperature: 315
Current temperatures from HAL:
\tTemperature{mValue=33.5, mType=3, mName=skin, mStatus=0}
`;

export const PANEL = `add device 1: /dev/input/event2
  name:     "touch"
  events:
    ABS (0003): ABS_MT_POSITION_X     : value 0, min 0, max 4095, fuzz 0
                ABS_MT_POSITION_Y     : value 0, min 0, max 4095, fuzz 0
  input props:
    INPUT_PROP_DIRECT
`;

const POSITION = `[  10.100000] EV_ABS       ABS_MT_POSITION_X    00000100
[  10.100000] EV_ABS       ABS_MT_POSITION_Y    00000200
`;
const REPORT = '[  10.100000] EV_SYN       SYN_REPORT           00000000\n';
const LISTED = '[  10.100000] EV_SYN       SYN_MT_REPORT        00000000\n';

export const TOUCHES = [
  `[  10.100000] /dev/input/event2: EV_ABS       ABS_MT_SLOT          00000001
[  10.100000] EV_ABS       ABS_MT_TRACKING_ID   00000007
${POSITION}${REPORT}[  10.200000] EV_ABS       ABS_MT_TRACKING_ID   ffffffff
[  10.200000] EV_KEY       BTN_TOUCH            UP
${REPORT}`,
  (POSITION + LISTED + REPORT).repeat(2) + LISTED + REPORT,
];

export const MEDIA_SESSIONS = `  Sessions Stack - have 1 sessions:
    player com.example.music/player (userId=0)
      package=com.example.music
      state=PlaybackState {state=PLAYING(3), position=0}
      metadata: size=3, description=Night Ferry, The Lanterns, null
`;

export const PACKAGE_ANSWERS = [
  'Performing Streamed Install\nSuccess\n',
  'Failure [INSTALL_FAILED_VERSION_DOWNGRADE: Downgrade detected]\n',
  'java.io.IOException: Requested internal only, but not enough space\n\tat a.B.c(B.java:7)\n',
  'Starting: Intent { cmp=com.example.game/.Main }\nStatus: ok\nLaunchState: COLD\nTotalTime: 412\n',
  'priority=0 match=0x108000\ncom.example.game/.Main\n',
  '[ro.product.model]: [A52]\n[ro.build.version.release]: [14]\n',
  '  Package [com.example.game] (1a2b):\n    versionCode=7 minSdk=24\n    versionName=1.7.0\n',
];

export const PREFERENCES = `<?xml version='1.0' encoding='utf-8' standalone='yes' ?>
<map>
    <string name="hero">勇者 &amp; Zoë</string>
    <int name="gems" value="7" />
    <set name="seen"><string>shop</string></set>
</map>
`;
