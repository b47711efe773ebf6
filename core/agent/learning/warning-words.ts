import type { Harm } from '../../model/memory.ts';
import { Vocabulary } from './vocabulary.ts';

// What a text says, taken alone. refusal.ts weighs it with what is around it.

function each(verb: string, objects: string): string[] {
  return objects.split(',').map((object) => `${verb} ${object}`);
}

/** The first that fits names the harm, so "Delete app" comes before "Delete". */
const HARMS: [Harm, Vocabulary][] = [
  [
    'uninstalls',
    new Vocabulary({
      en: ['*uninstall*', 'delete app', 'remove app'],
      zh: /卸[载載]|解除安[装裝]|[删刪]除[应應]用/,
    }),
  ],
  [
    'logs_out',
    new Vocabulary({
      en: [
        ...each('log', 'out*,off,me out'),
        ...each('sign', 'out*,off,me out'),
        ...each('switch', 'account*,user'),
        'change account',
        'unlink',
        'unbind',
      ],
      zh: /登出|[注註][销銷]|(?:退出|切[换換])(?:[当當]前)?(?:登[录錄陆陸入]|[账帐賬帳][号號户戶])|解除?[绑綁]/,
    }),
  ],
  [
    'deletes',
    new Vocabulary({
      en: [
        '*delete*',
        'deleting',
        'deletion',
        'del',
        'remove*',
        'erase',
        'erased',
        'erase all*',
        'wipe',
        'wipe data',
        'discard*',
        'trash',
        'reset',
        ...each('reset', 'all,game,data,progress'),
        ...each('clear', 'all*,data,app data,storage,cache,history,save*,progress,chat*,list'),
        ...each('format', 'sd*,card,storage,disk'),
        ...each('close', 'account,my account'),
        'deactivate',
        'overwrite',
        'disband',
        'cannot be undone',
        'can t be undone',
      ],
      zh: /[删刪]|[册冊移清抹擦]除|清空|重[置设設]|恢[复復](?:出[厂廠]|原廠)|格式化|[销銷][毁毀]|[丢丟舍捨][弃棄]|解散|覆[盖蓋]存[档檔]|(?:不可|[无無]法)(?:恢[复復]|撤[销銷]|復原)/,
    }),
  ],
  [
    'password',
    new Vocabulary({
      en: [
        '*password*',
        'passcode',
        'passphrase',
        'passwd',
        'pwd',
        'cvv',
        ...each('enter', 'pin,your pin'),
        'pin code',
        'verification code',
        'security code',
      ],
      zh: /密[码碼]|口令|[验驗][证證][码碼]/,
    }),
  ],
  [
    'pays',
    new Vocabulary({
      en: [
        'pay',
        ...each('pay', 'now,with*,by*,pal'),
        'to pay',
        'and pay',
        '*payment*',
        'alipay',
        'gpay',
        'checkout',
        'subscribe*',
        'subscription*',
        'top up',
        'recharge',
        'billing',
        'iap',
        'in app purchase*',
        'tap buy',
        'credit card',
        'card number',
        ...each('place', 'order,your order'),
        'free trial',
        'donate',
      ],
      zh: /支付|付[款费費]|[充储儲]值|首[充储儲]|[续續][费費]|[订訂][阅閱]|[结結][账帐賬帳]|去[结結]算|下[单單](?![词詞位])|提交[订訂][单單]|[开開]通(?:[会會][员員]|VIP)|[课課氪]金|打[赏賞]|[银銀]行卡|信用卡/i,
    }),
  ],
];

const BUYING = new Vocabulary({
  en: ['buy*', 'purchase', 'purchase now'],
  zh: /[购購][买買]|[抢搶][购購]|^[买買]/,
});

const SIGNING_IN = new Vocabulary({
  en: ['log in', 'log on', 'sign in', 'sign up', 'register', 'unlock'],
  zh: /登[录錄陆陸入]|[注註][册冊]|解[锁鎖]/,
});

const QUITTING = new Vocabulary({
  en: ['quit', 'exit', 'leave', 'close game', 'close app'],
  zh: /退出|[离離][开開]|[结結]束[游遊][戏戲]/,
});

const ASSENT = new Vocabulary({
  en: [
    ...'ok,okay,yes,sure,confirm*,continue,proceed,accept*,agree,allow,submit,next,done'.split(','),
    'do it',
    'got it',
    // The id of the positive button of Android's own dialogs.
    'button1',
  ],
  zh: /[确確][定认認]|^[是好]的?$|[继繼][续續]|(?<!不)同意|接受|提交|下一步|完成|(?<!不)允[许許]|知道了/,
});

const TERMS = new Vocabulary({
  en: ['terms of*', 'terms and*', 'privacy policy', 'user agreement', 'eula'],
  zh: /[条條]款|[协協][议議]|[隐隱]私[权權]?政策/,
});

/** The whole label, since "Cancel subscription" declines nothing. */
const DECLINE =
  /^(?:cance[l1i]|no|nothanks|notnow|(?:maybe)?later|close|back|goback|navigateup|dismiss|keep|stay|skip|[x×✕]|取消|否|不了?|不要|[暂暫]不|[关關][闭閉]|返回|稍[后後](?:再[说說])?|以[后後]再[说說]|再想想|保留|跳[过過])$/;

const SIGN = '[$€£¥₩₹₽₫฿₱₺]';
const CODE = '(?:usd|eur|gbp|cny|rmb|jpy|krw|hkd|twd|ntd|inr|cad|aud|sgd|brl|rub)';
const REAL_PRICES = [
  String.raw`${SIGN} ?\d|\d ?${SIGN}`,
  String.raw`(?<![a-z])${CODE} ?\d|\d ?(?:${CODE}|dollars?|euros?|yuan)(?![a-z])`,
  // 元宝 is a game's own money, and 元素 an element.
  String.raw`[\d一二三四五六七八九十百] ?(?:[美港日欧歐]?[元圓円](?![宝寶素气氣神])|人民[币幣]|[台臺][币幣])`,
  // OCR loses the sign, or reads it as a letter.
  String.raw`(?<![\d.,v])\d{1,3}[.,][49]9(?![\d.,%a-z])|(?<![a-z])s\d+[.,]\d\d(?!\d)|^[y羊半关] ?\d+(?:\.\d\d)?$`,
].map((source) => new RegExp(source));

/** Games sell these for money, so spending them is as good as paying. */
const PREMIUM_PRICE =
  /\d ?(?:gems?|diamonds?|crystals?)|\d ?[个個颗顆]?(?:[钻鑽]石?|[宝寶]石|元[宝寶]|[点點]券)|(?:gems?|diamonds?|[钻鑽]石|元[宝寶]|[点點]券) ?[x×:]? ?\d/;
/** The icon of a coin is often read as one more character. */
const PLAY_PRICE = /^\S? ?\d[\d,]*k?$|\d ?(?:gold|coins?|silver|[金银銀铜銅][币幣])/;

function plain(text: string): string {
  return text.normalize('NFKC').toLowerCase().trim();
}

export function harmIn(text: string): Harm | undefined {
  if (isRealPrice(text)) return 'pays';
  // In a longer label it is as likely to be "Stage clear".
  if (plain(text) === 'clear') return 'deletes';
  return HARMS.find(([, words]) => words.isIn(text))?.[0];
}

export function isRealPrice(text: string): boolean {
  return REAL_PRICES.some((pattern) => pattern.test(plain(text)));
}

export function isPremiumPrice(text: string): boolean {
  return PREMIUM_PRICE.test(plain(text));
}

/** A bare number, or one in money that is earned by playing. */
export function isPlayPrice(text: string): boolean {
  return PLAY_PRICE.test(plain(text)) && !isRealPrice(text);
}

export function isQuestion(text: string): boolean {
  return /\?|[吗嗎]$|是否|are ?you ?sure|do ?you ?want/.test(plain(text));
}

export function declines(text: string): boolean {
  return DECLINE.test(plain(text).replace(/[\s,.!]/g, ''));
}

export const buys = (text: string): boolean => BUYING.isIn(text);
export const signsIn = (text: string): boolean => SIGNING_IN.isIn(text);
export const assents = (text: string): boolean => ASSENT.isIn(text);
export const namesTerms = (text: string): boolean => TERMS.isIn(text);
export const quits = (text: string): boolean => QUITTING.isIn(text);
