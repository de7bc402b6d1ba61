/** The lists hold folded forms: lower case, е for ё, simplified characters. */
function wordsOf(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Function words and question words. They are indexed, but left out of a query that has other words. */
export const STOP_WORDS = wordsOf(`
  a an the this that these those each both all any some such other own same few more most no nor not only very too
  i me my myself we our ours ourselves you your yours yourself yourselves he him his himself she her hers herself
  it its itself they them their theirs themselves
  anyone anybody anything someone somebody something
  am is are was were be been being have has had having do does did doing can cannot could should would ought
  i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll they're they've they'd they'll
  isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't won't wouldn't can't couldn't shouldn't
  and but if or because as until while so than then once again further here there
  of at by for with about against between into through during before after above below to from in on over under
  what which who whom whose when where why how

  я меня мне мной мы нас нам ты тебя тебе вы вас вам он его него ему нему им ним нем она ее нее ей ней оно они их них
  себя себе мой моя свой свою этот эта это эти этого этой этом эту тот того том тем такой весь все всего всех всю сам
  быть был была было были будет есть может можно надо
  и а но да или либо если чтобы чтоб что хотя ведь потому ли же ж бы не ни нет ну вот даже уже еще только тоже
  в во на с со к ко у о об от до из за по под над при про для без через перед после между
  так там тут здесь тогда потом теперь
  кто кого кому кем ком чего чему чем где куда откуда когда как почему зачем сколько скольких чей чья чье чьи
  какой какая какое какие какого каком какому каким какую каких какими каков какова каково каковы
  который которая которое которые которого которой котором которую которых
  какой'то какой'либо какой'нибудь из'за из'под

  什么 什么样 为什么 怎么 怎么样 怎样 如何 为何 谁 哪 哪里 哪儿 哪个 哪些 哪一 哪年 哪位 哪种 多少 几 吗 呢 请问
  哪一年 哪一天 哪天 哪一位 哪一种 哪家 哪座 哪部 哪所 哪条 哪项 哪几个 哪几种 多久 几个 几种 几年 啥 怎么办 何地 何处 何种 何人
  何 なに なん 何时 いつ どこ だれ どれ どの どんな どう どちら なぜ いくつ いくら
  何か 何で 何年 何月 何日 何歳 何回 何度 何処 何故 いつか いつごろ どこか だれか どれか どのよう どういう どうして なんで なんと
`);

/** Too common to find a page by, but they help to rank one: they tie the words around them into pairs. */
export const PARTICLES = wordsOf(`
  的 地 得 了 着 过 是 在 有 和 与 及 或 也 都 就 被 把 对 从 向 于 为 以 之 其 这 那 个 我 你 他 她 它 们 吧 啊 一个 我们
  から まで より など こと もの ため です ます した して する され れる いる ある ない なる った って では には とは
  への での との この その あの これ それ という について として ですか でしょう ました
  における において による によって により ので のに でも だが ですが たり よう だっ あっ なっ てい われ られ られる せん ません おり たか
`);
