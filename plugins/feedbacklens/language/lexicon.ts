// General word lists: grammar, verdicts and ways of asking. None names a topic.

const words = (list: string) => list.trim().split(/\s+/);

export const NEGATIONS = new Set(
  words(`not no never cannot cant wont dont doesnt didnt isnt wasnt arent werent couldnt wouldnt hasnt havent
  hadnt shouldnt aint dosent doesent dosnt unable without nothing nor neither barely hardly`),
);

export const FUNCTION_WORDS = new Set(
  words(`a an the this that these those it its itself i im ive id ill me my mine myself we us our ours you u ur your
  youre youve yours he him his she her they them their theyre there theres thats here who whom whose which what whats
  when where why how whether whenever whatever is am are was were be been being do does did doing done have has had
  having will would shall should can could may might must and or but if then than so because cause coz cuz bc bcz as
  of to for from by with at in on off out up down over under into onto about after before again also just only even
  still yet already ever always often sometimes sometime very too really quite much many more most less some any all
  each every both other others another such same own one ones two few lot lots bit little while until till since
  though although however otherwise else anyway now today yesterday currently recently lately anymore once twice
  get gets got getting gotten give gives gave given giving make makes made making go goes going gone come comes
  came coming take takes took taking keep keeps kept say says said saying tell tells told telling ask asks asked
  asking try tries tried trying use uses used using want wants wanted need needs needed know knows think thought
  feel feels felt seem seems see seen let lets put able like please pls plz plzz kindly hope wish hi hello hey dear
  sir ok okay yes yeah oh well etc thing things something anything everything someone anyone everyone way ways
  actually literally basically simply totally completely absolutely extremely definitely honestly truly highly pretty
  almost rather maybe probably especially overall far via per within through around able sure whole entire kind amp
  alot itz everytime constantly properly soon possible asap guys guy people day days hai ha h ka ki ke ko se bhi ye yah hi
  bahut bhut bohot nahi nhi aur kar de la el que es en y muy`),
);

/** They pass a verdict, or name what any feedback is about, without saying why. */
export const PRAISE_WORDS = new Set(
  words(`good great nice best better excellent amazing awesome wonderful fantastic perfect perfectly super superb cool
  fine love loved loving lovely loves liked helpful useful brilliant outstanding incredible fabulous beautiful
  impressive impressed happy satisfied enjoy enjoying enjoyed thanks thank thx thankyou wow recommend recommended
  favorite favourite usefull helpfull gud nyc osm mast accha acha achha exceptional marvelous interesting fun glad
  grateful appreciate greatest goat top decent phenomenal extraordinary magnificent bueno buena excelente`),
);
export const SCORN_WORDS = new Set(
  words(`bad worst worse terrible horrible awful useless trash garbage rubbish poor hate hated sucks suck stupid dumb
  pathetic disappointed disappointing disappointment annoying annoyed frustrating frustrated ridiculous waste crap
  shit junk disgusting boring unacceptable unhappy sad irritating nonsense lame wrost worthless bekar faltu ugh wtf`),
);
/** Praise that does say what is good. */
export const MERIT_WORDS = new Set(
  words(`helps helped fast quick quickly simple accurate convenient intuitive smooth smoothly seamless reliable handy
  easy easily addictive delicious friendly polite`),
);
/** AFINN scores these for what they mean in the news. In feedback they are mostly neutral. */
export const NEUTRAL_IN_FEEDBACK = new Set(
  words(`no please want like help helping support pay block stop cut leave miss hard alone doubt doubts chance hope
  hoping hopefully wish ability feeling limit limits limited problem problems solve solved solving solution solutions
  care matter yes share save saved fit charges cancel allow join kind`),
);
export const GENERIC_WORDS = new Set(
  words(`app apps aap ap application product service software program tool company experience star stars rating rate
  review job life world problem problems issue issues fix fixed solve resolve improve improvement help helps helped
  helping helpfully work works worked working user users thing stuff team developer developers full bug bugs time times
  phone phones mobile option options feature features update updates happen happens happened word words new old first last next right real
  friend helper aspect aspects important mind blowing mindblowing opinion platform invention innovation technology`),
);

/** Rewrites that give one spelling to what people write in several ways, and drop when it happened. */
export const REWRITES: [RegExp, string][] = [
  [/\b(?:log|sign)(?:g?ing|g?ed|s)?[ -]?(?:in|into|on)\b/g, "login"],
  [/\b(log|sign|top|set|back|check|pop)(?:[gpt]?(?:ing|ed)|s)?[ -](up|out)\b/g, "$1$2"],
  [/\b(?:photo|picture|pic|foto)s?\b/g, "image"],
  [/\b(?:incorrect|inaccurate|false|mistakes?|not (?:\w+ )?(?:correct|accurate))\b/g, "wrong"],
  [/\b(?:unlimited|limitations?)\b/g, "limit"],
  [
    /\b(?:(?:takes?|taking|took) (?:\w+ ){0,3}?(?:time|long|forever|ages)|slow(?:ly|er)|lag(?:s|gy|ging)?)\b/g,
    "slow",
  ],
  [/\b(?:went|goes|gone) wrong\b/g, "error"],
  [/\bpaid\b/g, "pay"],
  [
    /\b(?:(?:after|since|with) (?:the |this |an? )?(?:\w+ )?|(?:new|latest|last|recent|this) )(?:update|version)\b/g,
    " ",
  ],
  [/登陆|登入|登(?=不)/g, "登录"],
  [/链接|[连联](?=不|上|网)/g, "连接"],
  [/(?:更新|升级)(?:完|了)?(?:以后|之后|后)?|[最新旧老]*版本|[新旧老]版|越/g, " "],
  [/无法|没法|不能|不可以|不(?:上去|上|了|到|成功)|失败/g, " not "],
];

/** Cut out of Chinese text before its terms are taken. */
export const CHINESE_FILLER = words(`
  为什么 怎么回事 能不能 可不可以 有没有 是不是 什么时候 越来越 不知道 怎么办 不怎么样 没问题 没得说 无论如何 哈哈 呵呵
  非常 特别 真的 真是 真心 实在 简直 超级 十分 比较 有点 还是 就是 但是 可是 不过 而且 然后 所以 因为 如果 虽然 结果 居然 竟然
  根本 完全 一直 总是 老是 经常 每次 现在 已经 今天 昨天 之前 以前 原来 本来 之后 以后 这个 那个 这么 那么 这样 这种 这款 什么 怎么 为啥 一个
  一下 一点 一些 一次 很多 好多 你们 我们 他们 自己 大家 可以 希望 建议 麻烦 请问 赶紧 赶快 尽快 感觉 觉得 知道 时候 东西 其他 还有 只能 只有
  修复 改进 优化 开发 正常 出现 情况 各种 突然 直接 好久 半天 一堆 到底 还能 只是 这次 没有
  软件 应用 程序 产品 问题 解决 体验 使用 用户 功能 用过 用起来 评价 一星 五星 一样 一般 总体 整体 确实 真正 继续 值得 拥有 必须 相当
  的 地 得 了 吗 呢 吧 啊 呀 哦 啦 嘛 哈 嗯 哟 噢 喔 额 唉 哎 我 你 他 她 它 这 那 是 在 有 和 与 也 都 就 还 又 很 太 挺 蛮 真 最 超 个 把 被 给 让 啥 请 才 却 着 过 要 会 能 说 么 用 做 搞 弄`);
export const CHINESE_PRAISE = words(`
  好用 不错 很好 挺好 好评 喜欢 满意 推荐 完美 实用 给力 点赞 厉害 优秀 感谢 谢谢 强大 加油 还行 还好 好好 开心 惊喜 好 棒 赞 牛 爱`);
export const CHINESE_SCORN = words(`
  不好用 垃圾 辣鸡 差评 差劲 难用 失望 糟糕 无语 后悔 恶心 坑爹 不好 不行 没用 鸡肋 弱智 玩意 服了 醉了 气死 差 烂 渣 坑 破`);
/** Verdicts that do say what is good or bad. */
export const CHINESE_MERITS = words(`
  方便 便捷 快捷 简单 简洁 流畅 稳定 清晰 舒服 舒适 好吃 好喝 好看 好闻 漂亮 美观 美味 可口 新鲜 干净 卫生 热情 周到 贴心 耐心 礼貌 专业
  人性化 实惠 划算 便宜 超值 物美价廉 准时 及时 迅速 神速 省心 正品 正宗 地道 精致 细腻 严实 结实 耐用 合适 合身 齐全 丰富 精彩 清爽 入味
  热乎 好极 一流 满分 惊艳 用心 回购 值得 放心 靠谱 快 香 足 嫩 值`);
export const CHINESE_FLAWS = words(`
  难吃 难喝 难闻 难看 难受 难以 麻烦 繁琐 复杂 粗糙 模糊 刺鼻 异味 变质 过敏 假货 劣质 敷衍 恶劣 离谱 浪费 生气 郁闷 可怜 欺骗 忽悠 上当
  迟到 延误 凑合 呵呵 心累 一般 没味 太少 很少 少了 点少 送错 发错 弄错 搞错 慢 贵 咸 腻 凉 脏 吵 丑 臭 腥 糊 硬 漏 洒 骗`);
