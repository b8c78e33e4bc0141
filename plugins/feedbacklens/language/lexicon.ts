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
  everytime constantly properly soon possible asap guys guy people day days hai ha h ka ki ke ko se bhi ye yah hi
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
export const GENERIC_WORDS = new Set(
  words(`app apps aap ap application product service software program tool company experience star stars rating rate
  review job life world problem problems issue issues fix fixed solve resolve improve improvement help helps helped
  helping helpfully work works worked working user users thing stuff team developer developers full bug bugs time times
  phone phones mobile option options feature features update updates happen happens happened word words new old first last next right real`),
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
/** Praise that does say what is good. */
export const CHINESE_MERITS =
  /方便|便捷|快捷|简单|简洁|流畅|稳定|清晰|舒服|舒适|好吃|好喝|好看|好闻|漂亮|美观|美味|新鲜|干净|热情|周到|贴心|人性化|实惠|划算|便宜|准时|及时|省心|很快|挺快|超快|真快|速度快|正品|精致/;

/** Something is reported as not working. */
export const FAULT = new RegExp(
  [
    /\b(?:crash|crush|freez|glitch|bugs?\b|bugg|errors?\b|lag(?:s|g|\b)|broken|stuck|unresponsive|disappear|vanish|malfunction|corrupt|declined|reverted)/,
    /\b(?:fail(?:s|ed|ing|ure)?|froze|frozen|hangs?|hanging|unable|went wrong|timed? ?out|force clos\w+|(?:blank|black|white) (?:screen|page)|no longer|no response)\b/,
    /\b(?:not|never|stop(?:s|ped)?|quit|\w+n'?t|wont|dont) (?:\w+ ){0,2}?(?:work|load|open|respond|sync|sav|start|launch|connect|show|updat|upload|download|install|send|receiv|play|display|appear|function|recogni|able\b|let(?:s|ting)? )/,
    /\b(?:can'?t|can ?not|could ?n[o']?t|won'?t) (?!(?:\w+ )?(?:wait|believe|imagine|live|thank|say|explain|recommend|express|describe|beat|complain|regret|go wrong|be (?:better|happier)|ask for|get enough|do without|stop using))\w/,
    /\b(?:keeps? (?:on )?(?:clos|stopp|logg|restart|load|reload|kick|disconnect|say|show)|(?:logs?|logged|kicks?|kicked|signs?|signed) me out|(?:lost|deleted|erased|wiped) (?:all|my|every)|(?:login|log in|network|server|connection) (?:issue|problem))/,
    /闪退|崩溃|卡死|卡顿|死机|[白黑灰]屏|空白|报错|错误|出错|失败|异常|故障|无法|没法|不能|失效|失灵|掉线|离线|断线|断开|超时|繁忙|丢失|消失|不见了|没反应|无反应|[无没]响应|不显示|不工作|[^\P{sc=Han}差对少受忍舍]不(?:了|上|开|进|到|出|起来|动|成功)|bug/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "u",
);

export const WISH =
  /\b(?:(?:please|pls|plz+|kindly) (?:\w+ )?(?:add|make|allow|give|bring|let|provide|include|remove|increase|enable|support|put|reduce|extend)|wish|should(?! (?:try|download|use|get|install|definitely))|(?:would|wd|it'?d|will) be (?:\w+ )?(?:nice|great|good|better|helpful|useful|awesome|cool|perfect|amazing|handy)|(?:would|i'?d) (?:\w+ )?(?:love|like|prefer|appreciate)|needs? (?:an?|to (?:be|have|add)|more|better|some)|(?:can|could) (?:you|u|we) (?:please )?(?:add|make|have|get|bring|allow)|(?:option|ability) (?:to|for)|no (?:option|way)|feature request|suggest(?:ion)?\b(?= is| to| that| add|:)|hope (?:you|they|to see|there|it)|bring back|if only|would be (?:\w+ ){0,2}stars?|^please (?!(?:do|keep (?:it )?up|continue|try|download|use)\b)\w+|missing|lacks?|lacking|i (?:want|need) (?:to|an?|more))\b|^add\b|希望|建议|能不能|能否|可不可以|可否|什么时候|何时|(?:请|快|求|望)(?:尽快)?(?:增加|添加|加入|支持|适配)|增加|适配|不支持|最好能|要是.{1,20}就|如果能|期待.{0,6}(?:增|支持|加入)|没有.{1,10}功能|缺少/u;

export const QUESTION =
  /^(?:\w+,? )?(?:how (?:do|can|to|long|much|many|does|will|would|is|come)|why|what(?:'?s| is| are| do| does| can| should| happen)|where (?:is|are|do|can)|when (?:will|do|does|can|is)|(?:can|could|do|will|may|am|should) (?:i|you|we|my)|(?:is|are) (?:there|it possible|you|my))\b|[?？]|[吗么]$|^(?:请问|如何|怎么|怎样|为什么|为啥)/u;

/** A grievance that holds no word of dislike. */
export const GRIEVANCE =
  /\b(?:too (?!good|cool|useful|helpful|nice|much (?:good|help|use))\w+|slow\w*|expensive|overpriced|costly|limit(?:s|ed|ation|ations)?|wrong|mistakes?|false|fake|not (?:\w+ )?(?:correct|accurate)|(?:doesn'?t|does not|didn'?t) \w+|pay(?:wall)?|ads|incorrect|inaccurate|outdated|confusing|clunky|hard to|difficult to|have to|has to|had to|forced? to|charged|takes? (?:\w+ ){0,3}(?:time|long|forever|ages|hours|minutes)|wait(?:ed|ing)|on hold|late|rude|cancell?ed|still (?:no|not|\w+n'?t))\b|太(?![好棒赞方爽牛给实喜快美值])\p{sc=Han}|慢|很卡|[好太很真点]贵|难吃|难喝|难闻|难看|麻烦|繁琐|复杂|不稳定|不准|不方便|不满|不值|不新鲜|不舒服|不一致|不如|每次都|又要|都要|还要|非要|强制|广告|没送|送错|少送|凉了|过敏|假货|漏/u;
