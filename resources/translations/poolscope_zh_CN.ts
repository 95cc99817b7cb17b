<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Tr</name>
    <message>
        <source>Limited by fetch time: the only consumer spends %1 fetching each item, so raise MAX_WORK or fetch faster.</source>
        <translation>受获取时间限制：唯一的消费者每获取一个产品要花 %1，请提高 MAX_WORK 或加快获取。</translation>
    </message>
    <message>
        <source>Limited by MAX_WAIT and fetch time: %1 waiting at %2 a fetch bring at most %3 items/s, so raise MAX_WAIT.</source>
        <translation>受 MAX_WAIT 和获取时间限制：%1 个等待者、每次获取 %2，每秒最多取得 %3 个产品，请提高 MAX_WAIT。</translation>
    </message>
    <message>
        <source>Stalled: all work stands still, and the buffer holds %1.</source>
        <translation>停顿：所有工作都已停止，缓冲区中有 %1 个产品。</translation>
    </message>
    <message>
        <source>Working through an endless backlog at %1 items/s; a higher MAX_WORK would go faster.</source>
        <translation>正以每秒 %1 个的速度处理无限积压；提高 MAX_WORK 会更快。</translation>
    </message>
    <message>
        <source>Throttled: the producer is held back %1 of the time and makes %2 items/s; more consumers would free it (P/C is %3).</source>
        <translation>限流：生产者有 %1 的时间被抑制，每秒生产 %2 个；增加消费者可解除限流（P/C 为 %3）。</translation>
    </message>
    <message>
        <source>Retry storm: P/C is only %1, but retries raise the traffic to %2 items/s; take the newest first, shorten the buffer or retry less.</source>
        <translation>重试风暴：P/C 仅为 %1，但重试把流量推高到每秒 %2 个；请优先取最新产品、缩短缓冲区或减少重试。</translation>
    </message>
    <message>
        <source>Overloaded, and items are going stale: P/C is %1 but MAX_WORK is %2, so raise it to at least %3, or shorten the buffer to keep items fresh.</source>
        <translation>过载，且产品正在失效：P/C 为 %1，而 MAX_WORK 为 %2，请至少提高到 %3，或缩短缓冲区以保持产品新鲜。</translation>
    </message>
    <message>
        <source>Overloaded: P/C is %1 but MAX_WORK is %2, so raise it to at least %3, throttle the producer, or accept losing %4 items/s.</source>
        <translation>过载：P/C 为 %1，而 MAX_WORK 为 %2，请至少提高到 %3、对生产者限流，或接受每秒损失 %4 个产品。</translation>
    </message>
    <message>
        <source>Items are going stale: %1 a second outlive the TTL, so add consumers, shorten the work or allow more time.</source>
        <translation>产品正在失效：每秒有 %1 个超过 TTL，请增加消费者、缩短工作时间或放宽时限。</translation>
    </message>
    <message>
        <source>Keeping up on average (P/C is %1, MAX_WORK is %2), but peaks overflow the buffer and drop %3 items/s; enlarge it or add consumers.</source>
        <translation>平均而言跟得上（P/C 为 %1，MAX_WORK 为 %2），但高峰使缓冲区溢出，每秒丢弃 %3 个；请加大缓冲区或增加消费者。</translation>
    </message>
    <message>
        <source>Catching up: %1 items are queued and the backlog is shrinking; more consumers would clear it sooner.</source>
        <translation>正在追赶：%1 个产品在排队，积压正在减少；增加消费者可更快清空。</translation>
    </message>
    <message>
        <source>Idle: the producer is making nothing.</source>
        <translation>空闲：生产者没有生产任何产品。</translation>
    </message>
    <message>
        <source>Keeping up: P/C is %1 and MAX_WORK is %2, and nothing is being lost.</source>
        <translation>跟得上：P/C 为 %1，MAX_WORK 为 %2，没有任何损失。</translation>
    </message>
    <message>
        <source>The search reached its cap of %1 consumers after %2 states, so it proves nothing beyond that.</source>
        <translation>搜索了 %2 个状态后达到 %1 个消费者的上限，超出部分无法证明。</translation>
    </message>
    <message>
        <source>All %1 reachable states were searched.</source>
        <translation>已搜索全部 %1 个可达状态。</translation>
    </message>
    <message>
        <source>Peak of consumers between steps 1 and 5: at least %1.</source>
        <translation>第 1 至 5 步之间的消费者峰值：至少 %1。</translation>
    </message>
    <message>
        <source>Peak of consumers between steps 1 and 5: %1.</source>
        <translation>第 1 至 5 步之间的消费者峰值：%1。</translation>
    </message>
    <message>
        <source>False: %1.</source>
        <translation>不成立：%1。</translation>
    </message>
    <message>
        <source>Not refuted within the cap: %1.</source>
        <translation>在上限内未被推翻：%1。</translation>
    </message>
    <message>
        <source>Holds: %1.</source>
        <translation>成立：%1。</translation>
    </message>
    <message>
        <source>the claimed bound of %1 consumers</source>
        <translation>声称的 %1 个消费者上界</translation>
    </message>
    <message>
        <source>a MAX_WAIT above MAX_WORK acts like an equal one</source>
        <translation>MAX_WAIT 大于 MAX_WORK 时与相等时效果相同</translation>
    </message>
    <message>
        <source>there is no deadlock</source>
        <translation>不存在死锁</translation>
    </message>
    <message>
        <source>no work permit lies idle with nobody waiting</source>
        <translation>不会出现工作许可闲置而无人等待的情况</translation>
    </message>
    <message>
        <source>One wait permit is taken, and consumer 1 begins to wait.</source>
        <translation>取得一个等待许可，消费者 1 开始等待。</translation>
    </message>
    <message>
        <source>cannot write %1: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message>
        <source>it is not a regular file</source>
        <translation>它不是普通文件</translation>
    </message>
    <message>
        <source>cannot read %1: %2</source>
        <translation>无法读取 %1：%2</translation>
    </message>
    <message>
        <source>%1: the line is longer than the limit of 1 MiB</source>
        <translation>%1：该行超过了 1 MiB 的长度上限</translation>
    </message>
    <message>
        <source>%1 is not text in UTF-8, or in UTF-16 with a byte order mark; unpack it or save it as CSV</source>
        <translation>%1 不是 UTF-8 文本，也不是带字节顺序标记的 UTF-16 文本；请解压或另存为 CSV</translation>
    </message>
    <message>
        <source>more than %1 retries are pending at once; lower the rate, the retries or the backoff</source>
        <translation>同时待发的重试超过 %1 个；请降低速率、重试次数或退避时间</translation>
    </message>
    <message>
        <source>%1 is not valid; a stall takes a time such as 5s</source>
        <translation>%1 无效；停顿需要一个时长，例如 5s</translation>
    </message>
    <message>
        <source>%1 cannot change during a run</source>
        <translation>%1 不能在运行中更改</translation>
    </message>
    <message>
        <source>a time with its unit (us, ms, s, m or h), up to %1</source>
        <translation>带单位（us、ms、s、m 或 h）的时长，最长 %1</translation>
    </message>
    <message>
        <source>a whole number from %1 to %2</source>
        <translation>%1 到 %2 之间的整数</translation>
    </message>
    <message>
        <source>a number from %1 to %2</source>
        <translation>%1 到 %2 之间的数</translation>
    </message>
    <message>
        <source>%1, or above zero %2</source>
        <translation>%1，或大于零的%2</translation>
    </message>
    <message>
        <source>a time with its unit such as 100ms, or exp:MEAN, uniform:MIN..MAX or lognormal:P50..P99 with the smaller time first</source>
        <translation>带单位的时长（如 100ms），或 exp:均值、uniform:最小..最大、lognormal:P50..P99，较小的时长在前</translation>
    </message>
    <message>
        <source>Always the same</source>
        <translation>固定不变</translation>
    </message>
    <message>
        <source>Exponential (mean)</source>
        <translation>指数分布（均值）</translation>
    </message>
    <message>
        <source>Uniform (min..max)</source>
        <translation>均匀分布（最小..最大）</translation>
    </message>
    <message>
        <source>Lognormal (p50..p99)</source>
        <translation>对数正态（p50..p99）</translation>
    </message>
    <message>
        <source>Random (Poisson)</source>
        <translation>随机（泊松）</translation>
    </message>
    <message>
        <source>Steady</source>
        <translation>匀速</translation>
    </message>
    <message>
        <source>In bursts</source>
        <translation>成批到达</translation>
    </message>
    <message>
        <source>Endless backlog</source>
        <translation>无限积压</translation>
    </message>
    <message>
        <source>a name</source>
        <translation>一个名称</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>以下之一：%1</translation>
    </message>
    <message>
        <source>Rate P</source>
        <translation>速率 P</translation>
    </message>
    <message>
        <source>How many items the producer makes each second, on average.</source>
        <translation>生产者平均每秒生产多少个产品。</translation>
    </message>
    <message>
        <source>items/s</source>
        <translation>个/秒</translation>
    </message>
    <message>
        <source>MAX_WAIT</source>
        <translation>MAX_WAIT</translation>
    </message>
    <message>
        <source>How many consumers may wait for an item at once. It matters when fetching an item takes time.</source>
        <translation>最多可有多少个消费者同时等待产品。获取产品需要时间时，它才起作用。</translation>
    </message>
    <message>
        <source>permits</source>
        <translation>个许可</translation>
    </message>
    <message>
        <source>MAX_WORK</source>
        <translation>MAX_WORK</translation>
    </message>
    <message>
        <source>How many consumers may work at once: the size of the pool.</source>
        <translation>最多可有多少个消费者同时工作，即池的规模。</translation>
    </message>
    <message>
        <source>Work time</source>
        <translation>工作时间</translation>
    </message>
    <message>
        <source>How long one item takes. One consumer&apos;s speed C is one over the mean.</source>
        <translation>处理一个产品需要多久。单个消费者的速度 C 是其均值的倒数。</translation>
    </message>
    <message>
        <source>Buffer size</source>
        <translation>缓冲区大小</translation>
    </message>
    <message>
        <source>How many items can queue for a consumer.</source>
        <translation>最多可有多少个产品排队等候消费者。</translation>
    </message>
    <message>
        <source>items</source>
        <translation>个</translation>
    </message>
    <message>
        <source>When full</source>
        <translation>已满时</translation>
    </message>
    <message>
        <source>What happens when an item arrives at a full buffer.</source>
        <translation>产品到达时缓冲区已满，如何处理。</translation>
    </message>
    <message>
        <source>Drop the newest</source>
        <translation>丢弃最新的</translation>
    </message>
    <message>
        <source>Drop the oldest</source>
        <translation>丢弃最旧的</translation>
    </message>
    <message>
        <source>Throttle the producer</source>
        <translation>对生产者限流</translation>
    </message>
    <message>
        <source>TTL</source>
        <translation>TTL</translation>
    </message>
    <message>
        <source>Time to live: the age at which an item goes stale.</source>
        <translation>存活时间：产品到达这个年龄即失效。</translation>
    </message>
    <message>
        <source>Arrivals</source>
        <translation>到达方式</translation>
    </message>
    <message>
        <source>How items are spaced. An endless backlog always has one ready, whatever P is.</source>
        <translation>产品之间如何间隔。无限积压时总有产品可取，与 P 无关。</translation>
    </message>
    <message>
        <source>Fetch time</source>
        <translation>获取时间</translation>
    </message>
    <message>
        <source>How long a waiting consumer takes to get an item, like the round trip of a poll.</source>
        <translation>等待中的消费者取得一个产品需要多久，类似一次轮询的往返时间。</translation>
    </message>
    <message>
        <source>Stale items</source>
        <translation>失效产品</translation>
    </message>
    <message>
        <source>What happens to an item that reaches its TTL before work on it begins.</source>
        <translation>产品在开始处理前就达到 TTL，如何处理。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>舍弃</translation>
    </message>
    <message>
        <source>Work on them</source>
        <translation>照常处理</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>顺序</translation>
    </message>
    <message>
        <source>Which item leaves the buffer next. Adaptive takes the oldest, but the newest while a queue persists.</source>
        <translation>下一个离开缓冲区的是哪个产品。自适应通常取最旧的，持续排队时则取最新的。</translation>
    </message>
    <message>
        <source>Oldest first (FIFO)</source>
        <translation>最旧优先（FIFO）</translation>
    </message>
    <message>
        <source>Newest first (LIFO)</source>
        <translation>最新优先（LIFO）</translation>
    </message>
    <message>
        <source>Adaptive</source>
        <translation>自适应</translation>
    </message>
    <message>
        <source>LIFO after</source>
        <translation>转为 LIFO 前</translation>
    </message>
    <message>
        <source>How long the buffer must go without being empty before adaptive order takes the newest.</source>
        <translation>缓冲区持续非空多久之后，自适应顺序改为取最新的产品。</translation>
    </message>
    <message>
        <source>Retries</source>
        <translation>重试次数</translation>
    </message>
    <message>
        <source>How often a client tries again when its item is dropped or reaches the TTL.</source>
        <translation>产品被丢弃或达到 TTL 时，客户端最多重试几次。</translation>
    </message>
    <message>
        <source>Backoff</source>
        <translation>退避时间</translation>
    </message>
    <message>
        <source>The longest delay before the first retry. It doubles with each further one.</source>
        <translation>第一次重试前的最长延迟，此后每次加倍。</translation>
    </message>
    <message>
        <source>Traffic scale</source>
        <translation>流量倍数</translation>
    </message>
    <message>
        <source>Multiplies the traffic. At 2 a trace arrives twice as fast, with the same work times.</source>
        <translation>按倍数放大流量。为 2 时，轨迹以两倍速度到达，工作时间不变。</translation>
    </message>
    <message>
        <source>Clock</source>
        <translation>时钟</translation>
    </message>
    <message>
        <source>Real threads show what this machine does. Virtual time is exact, repeatable and runs at any speed.</source>
        <translation>真实线程展示本机的实际表现。虚拟时间精确、可重复，且能以任意速度运行。</translation>
    </message>
    <message>
        <source>Real threads</source>
        <translation>真实线程</translation>
    </message>
    <message>
        <source>Virtual time</source>
        <translation>虚拟时间</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>When the run ends, warm-up included. With auto a trace runs until it has drained, the window runs on, and the run command takes 60s.</source>
        <translation>运行何时结束，含预热。设为 auto 时，轨迹运行到排空，窗口持续运行，run 命令运行 60 秒。</translation>
    </message>
    <message>
        <source>Warm-up</source>
        <translation>预热</translation>
    </message>
    <message>
        <source>Totals leave out this first stretch and the items made in it.</source>
        <translation>总计不包含最初这段时间及其间生产的产品。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>The same seed gives the same items.</source>
        <translation>相同的种子产生相同的产品。</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>轨迹</translation>
    </message>
    <message>
        <source>Time column</source>
        <translation>时间列</translation>
    </message>
    <message>
        <source>The column that says when each request came.</source>
        <translation>记录每个请求何时到达的列。</translation>
    </message>
    <message>
        <source>Time unit</source>
        <translation>时间单位</translation>
    </message>
    <message>
        <source>The time that 1 in the time column stands for. Dates and epoch stamps need none.</source>
        <translation>时间列中的 1 代表多长时间。日期和纪元时间戳无需指定。</translation>
    </message>
    <message>
        <source>Work column</source>
        <translation>工作列</translation>
    </message>
    <message>
        <source>The column that says how long each request took. With none, work times are drawn as usual.</source>
        <translation>记录每个请求耗时的列。没有此列时，工作时间照常随机抽取。</translation>
    </message>
    <message>
        <source>Work unit</source>
        <translation>工作单位</translation>
    </message>
    <message>
        <source>The time that 1 in the work column stands for.</source>
        <translation>工作列中的 1 代表多长时间。</translation>
    </message>
    <message>
        <source>Stamps mark</source>
        <translation>时间戳表示</translation>
    </message>
    <message>
        <source>Whether a time stamp marks the start of a request or, as in nginx logs, its end.</source>
        <translation>时间戳表示请求的开始，还是像 nginx 日志那样表示请求的结束。</translation>
    </message>
    <message>
        <source>The start of a request</source>
        <translation>请求的开始</translation>
    </message>
    <message>
        <source>The end of a request</source>
        <translation>请求的结束</translation>
    </message>
    <message>
        <source>Date order</source>
        <translation>日期顺序</translation>
    </message>
    <message>
        <source>How to read a date such as 01/02/2024, where the file does not show it.</source>
        <translation>文件本身无法判断时，如何解读 01/02/2024 这样的日期。</translation>
    </message>
    <message>
        <source>As the file shows</source>
        <translation>根据文件判断</translation>
    </message>
    <message>
        <source>Day first</source>
        <translation>日在前</translation>
    </message>
    <message>
        <source>Month first</source>
        <translation>月在前</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点</translation>
    </message>
    <message>
        <source>How to read a number such as 1,234, where the file does not show it.</source>
        <translation>文件本身无法判断时，如何解读 1,234 这样的数。</translation>
    </message>
    <message>
        <source>Point: 1,234.5</source>
        <translation>句点：1,234.5</translation>
    </message>
    <message>
        <source>Comma: 1.234,5</source>
        <translation>逗号：1.234,5</translation>
    </message>
    <message>
        <source>%1 is unknown; the nearest valid name is &apos;%2&apos;</source>
        <translation>%1 无法识别；最接近的有效名称是“%2”</translation>
    </message>
    <message>
        <source>%1 is not valid; %2 takes %3</source>
        <translation>%1 无效；%2 应为%3</translation>
    </message>
    <message>
        <source>%1 takes 1 to %2 on real threads; virtual time allows up to %3</source>
        <translation>使用真实线程时 %1 应为 1 到 %2；虚拟时间最多允许 %3</translation>
    </message>
    <message>
        <source>warmup (%1) must be shorter than the duration (%2), which includes it</source>
        <translation>预热（%1）必须短于包含它的总时长（%2）</translation>
    </message>
    <message>
        <source>%1 is larger than the limit of 16 MiB for a scenario; is it a trace?</source>
        <translation>%1 超过了场景文件 16 MiB 的上限；它是轨迹文件吗？</translation>
    </message>
    <message>
        <source>%1: this is not a scenario in TOML: %2</source>
        <translation>%1：这不是 TOML 格式的场景：%2</translation>
    </message>
    <message>
        <source>%1: a scenario starts with the line &apos;format = %2&apos;</source>
        <translation>%1：场景应以“format = %2”这一行开头</translation>
    </message>
    <message>
        <source>%1: format %2 is from a newer Poolscope; this one reads up to format %3</source>
        <translation>%1：格式 %2 来自更新的 Poolscope；本版本最高支持格式 %3</translation>
    </message>
    <message>
        <source>%1 takes text in quotes</source>
        <translation>%1 应为带引号的文本</translation>
    </message>
    <message>
        <source>%1 takes %2, without quotes</source>
        <translation>%1 应为%2，不加引号</translation>
    </message>
    <message>
        <source>%1 takes %2, in quotes</source>
        <translation>%1 应为%2，并加引号</translation>
    </message>
    <message>
        <source>timeline takes a list such as [&quot;30s:rate=40&quot;]</source>
        <translation>timeline 应为列表，例如 [&quot;30s:rate=40&quot;]</translation>
    </message>
    <message>
        <source>drop</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>throttle</source>
        <translation>限流</translation>
    </message>
    <message>
        <source>%1 consumers</source>
        <translation>%1 个消费者</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失率</translation>
    </message>
    <message>
        <source>Goodput, items/s</source>
        <translation>有效吞吐量（个/秒）</translation>
    </message>
    <message>
        <source>Mean wait</source>
        <translation>平均等待</translation>
    </message>
    <message>
        <source>Wait p50</source>
        <translation>等待 p50</translation>
    </message>
    <message>
        <source>Wait p90</source>
        <translation>等待 p90</translation>
    </message>
    <message>
        <source>Wait p95</source>
        <translation>等待 p95</translation>
    </message>
    <message>
        <source>Wait p99</source>
        <translation>等待 p99</translation>
    </message>
    <message>
        <source>Wait p99.9</source>
        <translation>等待 p99.9</translation>
    </message>
    <message>
        <source>Mean latency</source>
        <translation>平均延迟</translation>
    </message>
    <message>
        <source>Latency p50</source>
        <translation>延迟 p50</translation>
    </message>
    <message>
        <source>Latency p90</source>
        <translation>延迟 p90</translation>
    </message>
    <message>
        <source>Latency p95</source>
        <translation>延迟 p95</translation>
    </message>
    <message>
        <source>Latency p99</source>
        <translation>延迟 p99</translation>
    </message>
    <message>
        <source>Latency p99.9</source>
        <translation>延迟 p99.9</translation>
    </message>
    <message>
        <source>Mean consumers working</source>
        <translation>平均工作消费者数</translation>
    </message>
    <message>
        <source>Mean buffer depth</source>
        <translation>平均缓冲区深度</translation>
    </message>
    <message>
        <source>Time throttled</source>
        <translation>限流时间占比</translation>
    </message>
    <message>
        <source>Runs that never recover</source>
        <translation>未能恢复的运行占比</translation>
    </message>
    <message>
        <source>%1 is not valid; a target looks like &apos;wait.p99&lt;=50ms&apos; or &apos;loss&lt;=0.1%&apos;</source>
        <translation>%1 无效；目标应形如“wait.p99&lt;=50ms”或“loss&lt;=0.1%”</translation>
    </message>
    <message>
        <source>%1 is not valid; %2 takes a limit such as %3</source>
        <translation>%1 无效；%2 的限值应形如 %3</translation>
    </message>
    <message>
        <source>The same figure of the work time alone is %1.</source>
        <translation>仅工作时间本身的该项指标就有 %1。</translation>
    </message>
    <message>
        <source>The work alone outlasts the TTL too often.</source>
        <translation>仅工作时间本身就经常超过 TTL。</translation>
    </message>
    <message>
        <source>The producer makes only %1 items/s.</source>
        <translation>生产者每秒只生产 %1 个产品。</translation>
    </message>
    <message>
        <source>MAX_WAIT and the fetch time cannot bring items in fast enough.</source>
        <translation>在当前的 MAX_WAIT 和获取时间下，取得产品的速度不够快。</translation>
    </message>
    <message>
        <source>Every wait includes a fetch, of %1 on average.</source>
        <translation>每次等待都包含一次获取，平均 %1。</translation>
    </message>
    <message>
        <source>%1 fails because the backlog grows without end at every size.</source>
        <translation>%1 无法满足，因为在任何规模下积压都会无限增长。</translation>
    </message>
    <message>
        <source>%1 is not met at any size: the best is %2, at %3.</source>
        <translation>%1 在任何规模下都无法满足：最好的结果是 %2，出现在 %3。</translation>
    </message>
    <message>
        <source>%1 is met at sizes from %2 to %3 of those tried.</source>
        <translation>在已尝试的规模中，%1 在 %2 到 %3 之间得到满足。</translation>
    </message>
    <message>
        <source>Each target can be met, but not all at the same size.</source>
        <translation>每个目标都能单独满足，但无法在同一规模下同时满足。</translation>
    </message>
    <message>
        <source>Chance plays no part, so one run is exact.</source>
        <translation>不含随机因素，因此一次运行即是精确结果。</translation>
    </message>
    <message>
        <source>%1 %2 is the smallest that meets the targets.</source>
        <translation>满足目标的最小 %1 为 %2。</translation>
    </message>
    <message>
        <source>No value of %1 meets the targets.</source>
        <translation>%1 取任何值都无法满足目标。</translation>
    </message>
    <message>
        <source>P/C is %1.</source>
        <translation>P/C 为 %1。</translation>
    </message>
    <message>
        <source>The timeline&apos;s own changes of %1 were left out.</source>
        <translation>时间线中对 %1 的更改未被采用。</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行次数</translation>
    </message>
    <message>
        <source>backlog grows</source>
        <translation>积压持续增长</translation>
    </message>
    <message>
        <source>meets</source>
        <translation>满足</translation>
    </message>
    <message>
        <source>fails</source>
        <translation>不满足</translation>
    </message>
    <message>
        <source>too close to call</source>
        <translation>难以判定</translation>
    </message>
    <message>
        <source>the rate is 0, so there is nothing to size</source>
        <translation>速率为 0，无需确定规模</translation>
    </message>
    <message>
        <source>the grid has %1 cells, and the limit is %2; a range such as 1..1000:20 takes 20 values</source>
        <translation>网格有 %1 个单元，上限为 %2；形如 1..1000:20 的范围只取 20 个值</translation>
    </message>
    <message>
        <source>%1 is not valid; it should look like max-work=4..16 or buffer=0,8,64</source>
        <translation>%1 无效；应形如 max-work=4..16 或 buffer=0,8,64</translation>
    </message>
    <message>
        <source>%1 cannot be varied</source>
        <translation>%1 不能用于扫描</translation>
    </message>
    <message>
        <source>%1 is varied twice</source>
        <translation>%1 被重复扫描</translation>
    </message>
    <message>
        <source>%1 comes from the trace; vary scale for more or less traffic</source>
        <translation>%1 来自轨迹；要增减流量，请扫描 scale</translation>
    </message>
    <message>
        <source>%1 (%2 to %3)</source>
        <translation>%1（%2 至 %3）</translation>
    </message>
    <message>
        <source>the system refused to start another thread; lower MAX_WORK and MAX_WAIT, or use virtual time</source>
        <translation>系统拒绝启动更多线程；请降低 MAX_WORK 和 MAX_WAIT，或改用虚拟时间</translation>
    </message>
    <message>
        <source>%1: there is no column %2; the columns are %3</source>
        <translation>%1：没有名为 %2 的列；现有的列是 %3</translation>
    </message>
    <message>
        <source>%1: more than one column is named %2</source>
        <translation>%1：有多个列名为 %2</translation>
    </message>
    <message>
        <source>choose a time-column; the columns are %1</source>
        <translation>请选择时间列；现有的列是 %1</translation>
    </message>
    <message>
        <source>a quotation mark that was opened %1 lines earlier is not closed</source>
        <translation>%1 行之前的一个引号没有闭合</translation>
    </message>
    <message>
        <source>%1 requests over %2: %3 a second on average, and at most %4 within one second.</source>
        <translation>%2 内共 %1 个请求：平均每秒 %3 个，一秒内最多 %4 个。</translation>
    </message>
    <message>
        <source>Work p50 %1, p99 %2.</source>
        <translation>工作时间 p50 为 %1，p99 为 %2。</translation>
    </message>
    <message>
        <source>%1 could have a decimal mark or a thousands separator; set decimal-mark to point or comma</source>
        <translation>%1 中的符号可能是小数点，也可能是千位分隔符；请将小数点设为句点或逗号</translation>
    </message>
    <message>
        <source>%1 could have its day or its month first; set date-order to dmy or mdy</source>
        <translation>%1 可能是日在前，也可能是月在前；请设置日期顺序</translation>
    </message>
    <message>
        <source>dates</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>times within one day</source>
        <translation>同一天内的时刻</translation>
    </message>
    <message>
        <source>offsets in units of %1</source>
        <translation>以 %1 为单位的偏移量</translation>
    </message>
    <message>
        <source>%1 has lost digits, as happens when a spreadsheet saves a long number; use the original file</source>
        <translation>%1 丢失了位数，电子表格保存长数字时常会如此；请使用原始文件</translation>
    </message>
    <message>
        <source>Rows skipped for %1: %2, the first at line %3 (%4).</source>
        <translation>因%1而跳过 %2 行，首次出现在第 %3 行（%4）。</translation>
    </message>
    <message>
        <source>%1 has more than the limit of %2 lines; split it</source>
        <translation>%1 超过了 %2 行的上限；请拆分文件</translation>
    </message>
    <message>
        <source>not fitting the columns</source>
        <translation>与各列不符</translation>
    </message>
    <message>
        <source>an unreadable time</source>
        <translation>时间无法解读</translation>
    </message>
    <message>
        <source>Read as %1. Times are from %2, as %3.</source>
        <translation>按 %1 格式读取。时间取自 %2，解读为%3。</translation>
    </message>
    <message>
        <source>There is no work-column, so work times are drawn from the work parameter.</source>
        <translation>没有工作列，因此工作时间按“工作时间”参数随机抽取。</translation>
    </message>
    <message>
        <source>No rows were skipped.</source>
        <translation>没有跳过任何行。</translation>
    </message>
    <message>
        <source>time before now</source>
        <translation>距现在的时间</translation>
    </message>
    <message>
        <source>time since the start</source>
        <translation>自开始以来的时间</translation>
    </message>
    <message>
        <source>now</source>
        <translation>现在</translation>
    </message>
    <message>
        <source>Chart</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Keys 1 to 9 show or hide lines, and the comma and full stop move the crosshair.</source>
        <translation>按 1 至 9 显示或隐藏曲线，按逗号和句号移动十字线。</translation>
    </message>
    <message>
        <source>%1 mean</source>
        <translation>%1 均值</translation>
    </message>
    <message>
        <source>%1 shed/s</source>
        <translation>%1 每秒舍弃</translation>
    </message>
    <message>
        <source>%1 made/s</source>
        <translation>%1 每秒生产</translation>
    </message>
    <message>
        <source>Consumers</source>
        <translation>消费者</translation>
    </message>
    <message>
        <source>Items in the buffer</source>
        <translation>缓冲区中的产品</translation>
    </message>
    <message>
        <source>Items/s, with totals</source>
        <translation>每秒产品数及累计</translation>
    </message>
    <message>
        <source>Wait before work</source>
        <translation>开始工作前的等待</translation>
    </message>
    <message>
        <source>capacity</source>
        <translation>容量</translation>
    </message>
    <message>
        <source>produced</source>
        <translation>生产</translation>
    </message>
    <message>
        <source>%1 files (*.%2)</source>
        <translation>%1 文件 (*.%2)</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Consumers working</source>
        <translation>工作中的消费者</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Settings that differ</source>
        <translation>不同的设置</translation>
    </message>
    <message>
        <source>timeline entries: %1</source>
        <translation>时间线条目：%1</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Differences</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Pin &amp;this run</source>
        <translation>固定本次运行(&amp;T)</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>current</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>One run each of %1 in virtual time, with the same seed. Move a control and the comparison follows.</source>
        <translation>使用相同的种子，在虚拟时间中各运行 %1。调整控件后，比较结果随之更新。</translation>
    </message>
    <message>
        <source>Producer</source>
        <translation>生产者</translation>
    </message>
    <message>
        <source>Buffer</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>More settings</source>
        <translation>更多设置</translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation>流量</translation>
    </message>
    <message>
        <source>Under overload</source>
        <translation>过载时</translation>
    </message>
    <message>
        <source>Run (a change restarts it)</source>
        <translation>运行（更改后重新开始）</translation>
    </message>
    <message>
        <source>This machine achieves only %1 items/s.</source>
        <translation>本机每秒只能达到 %1 个。</translation>
    </message>
    <message>
        <source>An endless backlog has no rate.</source>
        <translation>无限积压没有速率。</translation>
    </message>
    <message>
        <source>Export a picture</source>
        <translation>导出图片</translation>
    </message>
    <message>
        <source>All charts</source>
        <translation>全部图表</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>To suit</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>保存(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Copy to clipboard</source>
        <translation>复制到剪贴板(&amp;C)</translation>
    </message>
    <message>
        <source>C&amp;ontent</source>
        <translation>内容(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Format</source>
        <translation>格式(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Width</source>
        <translation>宽度(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Height</source>
        <translation>高度(&amp;H)</translation>
    </message>
    <message>
        <source>Co&amp;lours</source>
        <translation>配色(&amp;L)</translation>
    </message>
    <message>
        <source>Export the data</source>
        <translation>导出数据</translation>
    </message>
    <message>
        <source>The picture is on the clipboard.</source>
        <translation>图片已复制到剪贴板。</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
    <message>
        <source>Writing %1…</source>
        <translation>正在写入 %1…</translation>
    </message>
    <message>
        <source>there is not enough memory for a picture of that size</source>
        <translation>内存不足，无法生成该尺寸的图片</translation>
    </message>
    <message>
        <source>the picture could not be encoded</source>
        <translation>无法对图片编码</translation>
    </message>
    <message>
        <source>A bounded consumer pool</source>
        <translation>有界消费者池</translation>
    </message>
    <message>
        <source>Parameters: %1</source>
        <translation>参数：%1</translation>
    </message>
    <message>
        <source>%1 earlier ones</source>
        <translation>更早的 %1 项</translation>
    </message>
    <message>
        <source>Changes: %1</source>
        <translation>更改：%1</translation>
    </message>
    <message>
        <source>oldest %1</source>
        <translation>最旧 %1</translation>
    </message>
    <message>
        <source>held back</source>
        <translation>被抑制</translation>
    </message>
    <message>
        <source>wait permits: %1 free</source>
        <translation>等待许可：%1 个空闲</translation>
    </message>
    <message>
        <source>Blocked: %1</source>
        <translation>阻塞：%1</translation>
    </message>
    <message>
        <source>Stalled: %1</source>
        <translation>停顿：%1</translation>
    </message>
    <message>
        <source>Working: %1</source>
        <translation>工作中：%1</translation>
    </message>
    <message>
        <source>work permits: %1 free</source>
        <translation>工作许可：%1 个空闲</translation>
    </message>
    <message>
        <source>Over the last ten seconds, or since the last change or the end of its backlog.</source>
        <translation>统计范围为最近十秒，或上次更改（或其积压清空）以来。</translation>
    </message>
    <message>
        <source>How many consumers the producer would keep busy: its rate times the mean work time.</source>
        <translation>生产者能让多少个消费者保持忙碌：速率乘以平均工作时间。</translation>
    </message>
    <message>
        <source>busy</source>
        <translation>忙碌率</translation>
    </message>
    <message>
        <source>goodput</source>
        <translation>有效吞吐量</translation>
    </message>
    <message>
        <source>Items completed in time, per second.</source>
        <translation>每秒按时完成的产品数。</translation>
    </message>
    <message>
        <source>loss</source>
        <translation>损失率</translation>
    </message>
    <message>
        <source>Late, expired and dropped items as a share of finished ones.</source>
        <translation>迟到、过期和被丢弃的产品占已结束产品的比例。</translation>
    </message>
    <message>
        <source>wait p99</source>
        <translation>等待 p99</translation>
    </message>
    <message>
        <source>99 in 100 items began work within this time of their making.</source>
        <translation>每 100 个产品中有 99 个在生产后的这段时间内开始被处理。</translation>
    </message>
    <message>
        <source>Stopped: %1.</source>
        <translation>已停止：%1。</translation>
    </message>
    <message>
        <source>fetching</source>
        <translation>获取中</translation>
    </message>
    <message>
        <source>The first %1 consumers</source>
        <translation>前 %1 个消费者</translation>
    </message>
    <message>
        <source>Consumers, one to a lane</source>
        <translation>消费者，每个一条泳道</translation>
    </message>
    <message>
        <source>Back to now</source>
        <translation>回到现在</translation>
    </message>
    <message>
        <source>Last %1</source>
        <translation>最近 %1</translation>
    </message>
    <message>
        <source>Whole run</source>
        <translation>整个运行</translation>
    </message>
    <message>
        <source>Zoomed</source>
        <translation>已缩放</translation>
    </message>
    <message>
        <source>Time shown</source>
        <translation>显示的时间范围</translation>
    </message>
    <message>
        <source>Scroll over a chart to zoom, and drag it to look back.</source>
        <translation>在图表上滚动可缩放，拖动可回看。</translation>
    </message>
    <message>
        <source>Diagram</source>
        <translation>示意图</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>Charts or lanes</source>
        <translation>图表或泳道</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>&amp;New</source>
        <translation>新建(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a scenario</source>
        <translation>打开场景</translation>
    </message>
    <message>
        <source>Scenarios (*.toml)</source>
        <translation>场景 (*.toml)</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Import a trace…</source>
        <translation>导入轨迹(&amp;I)…</translation>
    </message>
    <message>
        <source>Import a trace</source>
        <translation>导入轨迹</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>Save &amp;as…</source>
        <translation>另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Copy as command &amp;line</source>
        <translation>复制为命令行(&amp;L)</translation>
    </message>
    <message>
        <source>The command line is on the clipboard.</source>
        <translation>命令行已复制到剪贴板。</translation>
    </message>
    <message>
        <source>Unsaved changes</source>
        <translation>未保存的更改</translation>
    </message>
    <message>
        <source>Save this scenario, with the changes that you made?</source>
        <translation>是否保存此场景及你所做的更改？</translation>
    </message>
    <message>
        <source>Save the scenario</source>
        <translation>保存场景</translation>
    </message>
    <message>
        <source>None yet</source>
        <translation>暂无</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>&amp;Import</source>
        <translation>导入(&amp;I)</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Stall</source>
        <translation>停顿</translation>
    </message>
    <message>
        <source>&amp;Add</source>
        <translation>添加(&amp;A)</translation>
    </message>
    <message>
        <source>Rep&amp;lace</source>
        <translation>替换(&amp;L)</translation>
    </message>
    <message>
        <source>Re&amp;move</source>
        <translation>删除(&amp;M)</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>更改</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>planned</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>by hand</source>
        <translation>手动</translation>
    </message>
    <message>
        <source>Made</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Outlined: meets the targets.</source>
        <translation>描边区域：满足目标。</translation>
    </message>
    <message>
        <source>No cell meets the targets.</source>
        <translation>没有单元满足目标。</translation>
    </message>
    <message>
        <source>Struck through: the backlog was still growing.</source>
        <translation>斜线：积压仍在增长。</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>The arrow keys choose a cell, and Enter loads it.</source>
        <translation>用方向键选择单元，按回车键载入。</translation>
    </message>
    <message>
        <source>&amp;Apply to the live view</source>
        <translation>应用到实时视图(&amp;A)</translation>
    </message>
    <message>
        <source>The answer and its neighbours</source>
        <translation>结果及相邻规模</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Give at least one target a limit.</source>
        <translation>请至少为一个目标填写限值。</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Targets: %1</source>
        <translation>目标：%1</translation>
    </message>
    <message>
        <source>Vary</source>
        <translation>改变</translation>
    </message>
    <message>
        <source>and</source>
        <translation>和</translation>
    </message>
    <message>
        <source>&amp;Sweep</source>
        <translation>扫描(&amp;S)</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Values are a range such as 4..16, a range in steps such as 10..100:7, or a list such as 0,8,64.</source>
        <translation>取值可以是范围（如 4..16）、指定个数的范围（如 10..100:7）或列表（如 0,8,64）。</translation>
    </message>
    <message>
        <source>nothing else</source>
        <translation>无其他参数</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>Point at a cell to read it, and click it to load its settings into the live view.</source>
        <translation>指向单元可查看数值，单击可将其设置载入实时视图。</translation>
    </message>
    <message>
        <source>Targets</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>Figure of target %1</source>
        <translation>目标 %1 的指标</translation>
    </message>
    <message>
        <source>Limit of target %1</source>
        <translation>目标 %1 的限值</translation>
    </message>
    <message>
        <source>not used</source>
        <translation>不使用</translation>
    </message>
    <message>
        <source>With preemption, as on real threads</source>
        <translation>允许抢占，如同真实线程</translation>
    </message>
    <message>
        <source>&amp;Check all states</source>
        <translation>检查所有状态(&amp;C)</translation>
    </message>
    <message>
        <source>wait for an item</source>
        <translation>等待产品</translation>
    </message>
    <message>
        <source>The scheme as pseudocode</source>
        <translation>方案的伪代码</translation>
    </message>
    <message>
        <source>Up and Down choose a consumer, Enter moves it, and Left and Right go back and forward.</source>
        <translation>用上下键选择消费者，按回车键让它前进一步，用左右键后退和前进。</translation>
    </message>
    <message>
        <source>wait: %1 of %2 free</source>
        <translation>等待许可：%1 / %2 空闲</translation>
    </message>
    <message>
        <source>work: %1 of %2 free</source>
        <translation>工作许可：%1 / %2 空闲</translation>
    </message>
    <message>
        <source>in steps 1 to 5: %1</source>
        <translation>处于第 1 至 5 步：%1</translation>
    </message>
    <message>
        <source>claimed bound: %1</source>
        <translation>声称的上界：%1</translation>
    </message>
    <message>
        <source>P&amp;lay</source>
        <translation>播放(&amp;L)</translation>
    </message>
    <message>
        <source>An &amp;item arrives</source>
        <translation>产品到达(&amp;I)</translation>
    </message>
    <message>
        <source>Consumer &amp;steps</source>
        <translation>消费者前进一步(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Work finishes</source>
        <translation>工作完成(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>后退(&amp;B)</translation>
    </message>
    <message>
        <source>F&amp;orward</source>
        <translation>前进(&amp;O)</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Start over</source>
        <translation>从头开始</translation>
    </message>
    <message>
        <source>The scheme after step %1, with MAX_WAIT %2 and MAX_WORK %3</source>
        <translation>第 %1 步之后的方案，MAX_WAIT 为 %2，MAX_WORK 为 %3</translation>
    </message>
    <message>
        <source>Click a consumer to move it, or use the arrow keys and Enter.</source>
        <translation>单击消费者让它前进，或使用方向键和回车键。</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>blocked</source>
        <translation>阻塞</translation>
    </message>
    <message>
        <source>working</source>
        <translation>工作</translation>
    </message>
    <message>
        <source>queued</source>
        <translation>排队</translation>
    </message>
    <message>
        <source>completed</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>late</source>
        <translation>迟到</translation>
    </message>
    <message>
        <source>expired</source>
        <translation>过期</translation>
    </message>
    <message>
        <source>dropped</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Live</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>Step through</source>
        <translation>单步演示</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>规模</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Presets</source>
        <translation>预设(&amp;P)</translation>
    </message>
    <message>
        <source>Presets</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>This view has no picture to export.</source>
        <translation>此视图没有可导出的图片。</translation>
    </message>
    <message>
        <source>&amp;Export a picture…</source>
        <translation>导出图片(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Copy the picture</source>
        <translation>复制图片(&amp;C)</translation>
    </message>
    <message>
        <source>Export the &amp;data as CSV…</source>
        <translation>将数据导出为 CSV(&amp;D)…</translation>
    </message>
    <message>
        <source>This view has no data to export.</source>
        <translation>此视图没有可导出的数据。</translation>
    </message>
    <message>
        <source>P&amp;in this run</source>
        <translation>固定本次运行(&amp;I)</translation>
    </message>
    <message>
        <source>The three re&amp;medies</source>
        <translation>三种对策(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>语言(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Full screen</source>
        <translation>全屏(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;How to read the window</source>
        <translation>如何看懂窗口(&amp;H)</translation>
    </message>
    <message>
        <source>How to read the window</source>
        <translation>如何看懂窗口</translation>
    </message>
    <message>
        <source>&lt;p&gt;A producer makes P &lt;b&gt;items&lt;/b&gt; a second, which queue in the &lt;b&gt;buffer&lt;/b&gt;. One consumer finishes C a second, so it takes P/C of them to keep up.&lt;/p&gt;&lt;p&gt;A consumer is &lt;b&gt;waiting&lt;/b&gt; for an item, &lt;b&gt;blocked&lt;/b&gt; with an item but no work permit, or &lt;b&gt;working&lt;/b&gt;.&lt;/p&gt;&lt;p&gt;An item is &lt;b&gt;completed&lt;/b&gt; in time, &lt;b&gt;late&lt;/b&gt; if its work ends after the TTL, &lt;b&gt;expired&lt;/b&gt; if it reaches the TTL before work begins, or &lt;b&gt;dropped&lt;/b&gt; at a full buffer.&lt;/p&gt;&lt;p&gt;Lines are means and bands are extremes. Click a legend entry to hide its line, scroll to zoom and drag to look back. With the focus on a chart, use 1 to 9, + and −, the arrow keys, and comma and full stop for the crosshair.&lt;/p&gt;</source>
        <translation>&lt;p&gt;生产者每秒生产 P 个&lt;b&gt;产品&lt;/b&gt;，它们在&lt;b&gt;缓冲区&lt;/b&gt;中排队。一个消费者每秒处理 C 个，因此需要 P/C 个消费者才跟得上。&lt;/p&gt;&lt;p&gt;消费者或在&lt;b&gt;等待&lt;/b&gt;产品，或已有产品却因没有工作许可而&lt;b&gt;阻塞&lt;/b&gt;，或正在&lt;b&gt;工作&lt;/b&gt;。&lt;/p&gt;&lt;p&gt;产品可能按时&lt;b&gt;完成&lt;/b&gt;；工作在 TTL 之后才结束为&lt;b&gt;迟到&lt;/b&gt;；开始工作前就达到 TTL 为&lt;b&gt;过期&lt;/b&gt;；遇到缓冲区已满则被&lt;b&gt;丢弃&lt;/b&gt;。&lt;/p&gt;&lt;p&gt;曲线为均值，色带为极值。单击图例可隐藏曲线，滚动可缩放，拖动可回看。图表获得焦点时，可使用 1 至 9、+ 和 −、方向键，并用逗号和句号移动十字线。&lt;/p&gt;</translation>
    </message>
    <message>
        <source>&amp;About Poolscope</source>
        <translation>关于 Poolscope(&amp;A)</translation>
    </message>
    <message>
        <source>About Poolscope</source>
        <translation>关于 Poolscope</translation>
    </message>
    <message>
        <source>&lt;p&gt;&lt;b&gt;Poolscope %1&lt;/b&gt; shows a bounded consumer pool at work.&lt;/p&gt;&lt;p&gt;Its sources are under the MIT licence. It uses Qt Charts, which is under the GPL-3.0 or a commercial licence.&lt;/p&gt;</source>
        <translation>&lt;p&gt;&lt;b&gt;Poolscope %1&lt;/b&gt; 展示有界消费者池的运行过程。&lt;/p&gt;&lt;p&gt;其源代码采用 MIT 许可证。它使用了 Qt Charts，后者采用 GPL-3.0 或商业许可证。&lt;/p&gt;</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Warming up</source>
        <translation>预热中</translation>
    </message>
    <message>
        <source>Whole run: %1 items, loss %2, wait p99 %3</source>
        <translation>整个运行：%1 个产品，损失率 %2，等待 p99 为 %3</translation>
    </message>
    <message>
        <source>Requests: %1 succeeded, %2 failed, %3 retries</source>
        <translation>请求：%1 个成功，%2 个失败，%3 次重试</translation>
    </message>
    <message>
        <source>Recovered %1 after the last change</source>
        <translation>上次更改后 %1 恢复</translation>
    </message>
    <message>
        <source>Not recovered since the last change</source>
        <translation>上次更改后尚未恢复</translation>
    </message>
    <message>
        <source>&amp;Pause</source>
        <translation>暂停(&amp;P)</translation>
    </message>
    <message>
        <source>Freeze time, work in progress included.</source>
        <translation>冻结时间，包括正在进行的工作。</translation>
    </message>
    <message>
        <source>Run controls</source>
        <translation>运行控制</translation>
    </message>
    <message>
        <source>&amp;Reset</source>
        <translation>重置(&amp;R)</translation>
    </message>
    <message>
        <source>Start again with the controls as they stand.</source>
        <translation>按当前设置重新开始。</translation>
    </message>
    <message>
        <source>Rep&amp;lay</source>
        <translation>回放(&amp;L)</translation>
    </message>
    <message>
        <source>Start again, and repeat every change at its time.</source>
        <translation>重新开始，并按原时刻重复每项更改。</translation>
    </message>
    <message>
        <source>&amp;Burst</source>
        <translation>突发(&amp;B)</translation>
    </message>
    <message>
        <source>Triple the traffic for five seconds.</source>
        <translation>让流量变为三倍，持续五秒。</translation>
    </message>
    <message>
        <source>S&amp;tall</source>
        <translation>停顿(&amp;T)</translation>
    </message>
    <message>
        <source>Stop all work for five seconds.</source>
        <translation>让所有工作停止五秒。</translation>
    </message>
    <message>
        <source>As fast as possible</source>
        <translation>尽可能快</translation>
    </message>
    <message>
        <source>Speed %1×</source>
        <translation>速度 %1×</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>How fast virtual time runs.</source>
        <translation>虚拟时间运行的快慢。</translation>
    </message>
    <message>
        <source>S&amp;kip ahead</source>
        <translation>快进(&amp;K)</translation>
    </message>
    <message>
        <source>Run this much virtual time at full speed.</source>
        <translation>以最快速度运行这么长的虚拟时间。</translation>
    </message>
    <message>
        <source>Time to skip</source>
        <translation>快进的时长</translation>
    </message>
    <message>
        <source>%1 is not a time such as 90 s or 2 h</source>
        <translation>%1 不是有效的时长，应形如 90 s 或 2 h</translation>
    </message>
    <message>
        <source>Res&amp;ume</source>
        <translation>继续(&amp;U)</translation>
    </message>
    <message>
        <source>Stop s&amp;kipping</source>
        <translation>停止快进(&amp;K)</translation>
    </message>
    <message>
        <source>P/C starts at %1 and reaches %2.</source>
        <translation>P/C 起初为 %1，最高达到 %2。</translation>
    </message>
    <message>
        <source>On the edge: P/C equals MAX_WORK, so no consumer is spare to clear a peak; raise it to at least %1.</source>
        <translation>处于临界：P/C 等于 MAX_WORK，没有多余的消费者来消化高峰，请至少提高到 %1。</translation>
    </message>
    <message>
        <source>%1 cannot be judged, because too few items finish; give a longer duration.</source>
        <translation>无法判断 %1，因为完成的产品太少；请加大时长。</translation>
    </message>
    <message>
        <source>%1 could have its year first or last; write years with four digits, or set date-order if they come last</source>
        <translation>%1 的年份可能在最前，也可能在最后；请用四位数写年份，若年份在最后也可设置 date-order</translation>
    </message>
    <message>
        <source>%1, in units of %2</source>
        <translation>%1（以 %2 为单位）</translation>
    </message>
    <message>
        <source>Lines that are inside quotation marks, and so part of the row above: %1.</source>
        <translation>有 %1 行位于引号之内，因此属于上一条记录。</translation>
    </message>
    <message>
        <source>The run ends at %1, before its last entry. Duration is under More settings.</source>
        <translation>运行在 %1 结束，早于最后一个条目。“时长”位于“更多设置”中。</translation>
    </message>
    <message>
        <source>Out of date: the settings or targets have changed.</source>
        <translation>结果已过时：设置或目标已更改。</translation>
    </message>
    <message>
        <source>%1 is an input of this run, and would be overwritten</source>
        <translation>%1 是本次运行的输入，会被覆盖</translation>
    </message>
    <message>
        <source>rate times scale must not exceed 100,000,000 items/s (rate=%1, scale=%2)</source>
        <translation>速率乘以流量倍数不得超过每秒 100,000,000 个（rate=%1，scale=%2）</translation>
    </message>
    <message>
        <source>arrivals=backlog with clock=virtual requires work &gt; 0 or fetch &gt; 0 (work=%1, fetch=%2)</source>
        <translation>arrivals=backlog 且 clock=virtual 时，要求 work &gt; 0 或 fetch &gt; 0（work=%1，fetch=%2）</translation>
    </message>
    <message>
        <source>%1 is not valid; a timeline entry cannot add or subtract, so %2 takes the new value without a sign</source>
        <translation>%1 无效；时间线条目不能做加减，%2 应填写不带正负号的新值</translation>
    </message>
    <message>
        <source>invalid range for %1: start (%2) must be less than end (%3), and the step count must be at least 2</source>
        <translation>%1 的范围无效：起点（%2）必须小于终点（%3），且步数至少为 2</translation>
    </message>
    <message>
        <source>%1 of %2 cells failed; the first is %3</source>
        <translation>%2 个单元中有 %1 个失败；第一个是 %3</translation>
    </message>
    <message>
        <source>arrays and tables exceed the limit of %1 nesting levels</source>
        <translation>数组和表的嵌套超过了 %1 层的上限</translation>
    </message>
    <message>
        <source>a key exceeds the limit of %1 dotted parts</source>
        <translation>某个键以点分隔的部分超过了 %1 个的上限</translation>
    </message>
    <message>
        <source>stamps=end requires a work-column to compute the start time of each request</source>
        <translation>stamps=end 需要指定工作列（work-column）才能算出每个请求的开始时间</translation>
    </message>
    <message>
        <source>epoch timestamps in units of %1</source>
        <translation>以 %1 为单位的纪元时间戳</translation>
    </message>
    <message>
        <source>%1 has a different format from the first timestamp; the date and the time zone must each be present in all timestamps or in none</source>
        <translation>%1 的格式与第一个时间戳不同；日期和时区必须各自在所有时间戳中都有，或都没有</translation>
    </message>
    <message>
        <source>%1 has no year and a different month from the first timestamp, so their order is ambiguous</source>
        <translation>%1 没有年份，且月份与第一个时间戳不同，无法确定先后顺序</translation>
    </message>
    <message>
        <source>the timestamps span more than %1; check time-column and time-unit</source>
        <translation>时间戳的跨度超过 %1；请检查时间列（time-column）和时间单位（time-unit）</translation>
    </message>
    <message>
        <source>%1 is not a metric; the metrics are %2</source>
        <translation>%1 不是指标；可用的指标有 %2</translation>
    </message>
    <message>
        <source>%1 must end in %2 or %3</source>
        <translation>%1 必须以 %2 或 %3 结尾</translation>
    </message>
    <message>
        <source>The file has changed</source>
        <translation>文件已被更改</translation>
    </message>
    <message>
        <source>Another program has changed %1 since you opened or saved it. Overwriting it discards those changes.</source>
        <translation>自你打开或保存以来，%1 已被其他程序更改。覆盖它将丢弃这些更改。</translation>
    </message>
    <message>
        <source>&amp;Overwrite</source>
        <translation>覆盖(&amp;O)</translation>
    </message>
    <message>
        <source>%1 of the limit, up to %2 left</source>
        <translation>已用上限的 %1，最多还需 %2</translation>
    </message>
    <message>
        <source>%1, about %2 left</source>
        <translation>%1，约还需 %2</translation>
    </message>
    <message>
        <source>this job would take about %1 days, and the limit is one day; lower the rate or the duration</source>
        <translation>此任务约需 %1 天，而上限是一天；请降低速率或缩短时长</translation>
    </message>
    <message>
        <source>%1 comes from the trace; find scale instead</source>
        <translation>%1 来自轨迹；请改为查找 scale</translation>
    </message>
    <message>
        <source>%1 has no effect with arrivals=backlog</source>
        <translation>arrivals=backlog 时 %1 不起作用</translation>
    </message>
    <message>
        <source>targets takes a list such as [&quot;wait.p99&lt;=100ms&quot;]</source>
        <translation>targets 应为列表，例如 [&quot;wait.p99&lt;=100ms&quot;]</translation>
    </message>
    <message>
        <source>%1 is not shown to be met at any size: the best is %2, at %3.</source>
        <translation>未能证实任何规模满足 %1：最佳为 %2，位于 %3。</translation>
    </message>
    <message>
        <source>Where the targets are met, the pool is metastable, and is not shown to run for %1 days without collapsing.</source>
        <translation>在满足目标的规模下，消费者池处于亚稳态，且未能证实可运行 %1 天而不崩溃。</translation>
    </message>
    <message>
        <source>No value of %1 was shown to meet the targets.</source>
        <translation>未能证实 %1 的任何取值满足目标。</translation>
    </message>
    <message>
        <source>%1 %2 is the largest that meets the targets.</source>
        <translation>%1 %2 是满足目标的最大值。</translation>
    </message>
    <message>
        <source>%1 %2 is the largest that is shown to meet the targets.</source>
        <translation>%1 %2 是已证实满足目标的最大值。</translation>
    </message>
    <message>
        <source>%1 %2 is the smallest that is shown to meet the targets.</source>
        <translation>%1 %2 是已证实满足目标的最小值。</translation>
    </message>
    <message>
        <source>mean time to collapse %1</source>
        <translation>平均崩溃时间 %1</translation>
    </message>
    <message>
        <source>no figures</source>
        <translation>无指标</translation>
    </message>
    <message>
        <source>Current: %1, which was not evaluated within the time budget.</source>
        <translation>当前：%1，未能在时间预算内评估。</translation>
    </message>
    <message>
        <source>Current: %1, the same.</source>
        <translation>当前：%1，与答案相同。</translation>
    </message>
    <message>
        <source>Current: %1, at which the backlog grows without end.</source>
        <translation>当前：%1，积压会无限增长。</translation>
    </message>
    <message>
        <source>Current: %1 (%2), with %3.</source>
        <translation>当前：%1（%2），%3。</translation>
    </message>
    <message>
        <source>Headroom: the answer meets the targets at up to %1 times the traffic, or %2 items/s.</source>
        <translation>余量：流量增至 %1 倍（每秒 %2 个产品）时，答案仍满足目标。</translation>
    </message>
    <message>
        <source>Headroom: none; the answer is not shown to meet the targets with any more traffic.</source>
        <translation>余量：无；未能证实答案在更大流量下仍满足目标。</translation>
    </message>
    <message>
        <source>Metastable: started from a full buffer, this pool does not recover, because retries sustain the overload.</source>
        <translation>亚稳态：从满缓冲区启动时，重试会维持过载，消费者池无法恢复。</translation>
    </message>
    <message>
        <source>Without an incident, its mean time to collapse is at least %1 days.</source>
        <translation>若无故障，其平均崩溃时间至少为 %1 天。</translation>
    </message>
    <message>
        <source>The smallest MAX_WORK that recovers is %1.</source>
        <translation>能够恢复的最小 MAX_WORK 为 %1。</translation>
    </message>
    <message>
        <source>No MAX_WORK that recovers was found in the time available.</source>
        <translation>在可用时间内未找到能够恢复的 MAX_WORK。</translation>
    </message>
    <message>
        <source>Each starts near the stationary state, and measures %1 after a warm-up of %2.</source>
        <translation>每次从接近稳态处开始，预热 %2 后测量 %1。</translation>
    </message>
    <message>
        <source>The given duration and warm-up are lower bounds for steady traffic.</source>
        <translation>对于稳定流量，给定的时长和预热时间为下限。</translation>
    </message>
    <message>
        <source>Each plays the whole timeline, over %1.</source>
        <translation>每次播放完整的时间线，历时 %1。</translation>
    </message>
    <message>
        <source>Each replays the trace up to the duration of %1.</source>
        <translation>每次回放轨迹至时长 %1 为止。</translation>
    </message>
    <message>
        <source>Each replays the whole trace.</source>
        <translation>每次回放完整的轨迹。</translation>
    </message>
    <message>
        <source>The warm-up of %1 is not measured.</source>
        <translation>%1 的预热不计入测量。</translation>
    </message>
    <message>
        <source>Method: an exact long-run formula (%1).</source>
        <translation>方法：精确的稳态公式（%1）。</translation>
    </message>
    <message>
        <source>It does not depend on the duration or the warm-up.</source>
        <translation>它与时长和预热时间无关。</translation>
    </message>
    <message>
        <source>Method: simulation. Replications: %1, with %2 items in all.</source>
        <translation>方法：仿真。重复运行 %1 次，共 %2 个产品。</translation>
    </message>
    <message>
        <source>Figures are pooled over all items, and a target is met only if its whole %1 confidence interval is within the limit.</source>
        <translation>指标按所有产品汇总；只有整个 %1 置信区间都在限值内，才算满足目标。</translation>
    </message>
    <message>
        <source>The loss is extrapolated along its geometric tail from a smaller buffer.</source>
        <translation>损失率由较小的缓冲区沿几何尾部外推得到。</translation>
    </message>
    <message>
        <source>The runs were too short for the relaxation time, so the intervals have no upper end.</source>
        <translation>运行时长相对于弛豫时间过短，因此区间没有上界。</translation>
    </message>
    <message>
        <source>A limit of 0 is met if no replication exceeds it.</source>
        <translation>若没有任何一次重复运行超过 0，即满足限值 0。</translation>
    </message>
    <message>
        <source>Steady random traffic never reaches 0%, so a limit of 0 stands for %1.</source>
        <translation>稳定的随机流量无法达到 0%，因此限值 0 代表 %1。</translation>
    </message>
    <message>
        <source>Answer: %1, with %2.</source>
        <translation>答案：%1，%2。</translation>
    </message>
    <message>
        <source>Undecided: %1 was shown neither to meet the targets nor to fail them.</source>
        <translation>未定：未能证实 %1 是否满足目标。</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>The search ended at its time budget of %1. A longer search may find a better answer.</source>
        <translation>搜索在 %1 的时间预算用尽时结束。更长的搜索可能找到更好的答案。</translation>
    </message>
    <message>
        <source>%1 (answer)</source>
        <translation>%1（答案）</translation>
    </message>
    <message>
        <source>%1 (current)</source>
        <translation>%1（当前）</translation>
    </message>
    <message>
        <source>formula</source>
        <translation>公式</translation>
    </message>
    <message>
        <source>collapses</source>
        <translation>崩溃</translation>
    </message>
    <message>
        <source>%1 (implied)</source>
        <translation>%1（隐含）</translation>
    </message>
    <message>
        <source>%1, clipped at the top</source>
        <translation>%1，顶部已截断</translation>
    </message>
    <message>
        <source>%1: what is the largest %2 that meets the targets?</source>
        <translation>%1：满足目标的最大 %2 是多少？</translation>
    </message>
    <message>
        <source>%1: what is the smallest %2 that meets the targets?</source>
        <translation>%1：满足目标的最小 %2 是多少？</translation>
    </message>
    <message>
        <source>exact</source>
        <translation>精确值</translation>
    </message>
    <message>
        <source>estimate, %1 interval</source>
        <translation>估计值，%1 区间</translation>
    </message>
    <message>
        <source>%1; shaded where every target is met</source>
        <translation>%1；阴影处满足所有目标</translation>
    </message>
    <message>
        <source>&amp;Search longer</source>
        <translation>延长搜索(&amp;S)</translation>
    </message>
    <message>
        <source>Searches for about %1 instead of %2.</source>
        <translation>搜索约 %1，而不是 %2。</translation>
    </message>
    <message>
        <source>Answer</source>
        <translation>答案</translation>
    </message>
    <message>
        <source>Answer or sweep</source>
        <translation>答案或扫描</translation>
    </message>
    <message>
        <source>Relation of target %1</source>
        <translation>目标 %1 的比较关系</translation>
    </message>
    <message>
        <source>the gzip data is truncated</source>
        <translation>gzip 数据被截断</translation>
    </message>
    <message>
        <source>the gzip data is corrupt (%1)</source>
        <translation>gzip 数据已损坏（%1）</translation>
    </message>
    <message>
        <source>cannot copy %1 to a temporary file in %2: %3</source>
        <translation>无法将 %1 复制到 %2 中的临时文件：%3</translation>
    </message>
    <message>
        <source>%1 exceeds the limit of %2 bytes for a stream; compress it or save it as a file</source>
        <translation>%1 超过了流的上限 %2 字节；请压缩它或将其保存为文件</translation>
    </message>
    <message>
        <source>A log or table whose requests replace the producer. It may be several files, compressed with gzip, or - for standard input.</source>
        <translation>用其中的请求代替生产者的日志或表格。可以是多个文件，可以用 gzip 压缩，- 表示标准输入。</translation>
    </message>
    <message>
        <source>Recorded workers</source>
        <translation>记录时的工作者数</translation>
    </message>
    <message>
        <source>The size of the pool that wrote the log, whose queueing is removed from the durations. With unlimited they are replayed as logged.</source>
        <translation>写下该日志的池的大小；它的排队时间会从耗时中去除。设为 unlimited 则按日志原样重放。</translation>
    </message>
    <message>
        <source>Time zone</source>
        <translation>时区</translation>
    </message>
    <message>
        <source>The IANA name, such as Europe/Berlin, of the zone of times that have none.</source>
        <translation>不带时区的时间所在时区的 IANA 名称，例如 Europe/Berlin。</translation>
    </message>
    <message>
        <source>Log format</source>
        <translation>日志格式</translation>
    </message>
    <message>
        <source>The nginx log_format or Apache LogFormat string that wrote the log.</source>
        <translation>写下该日志的 nginx log_format 或 Apache LogFormat 字符串。</translation>
    </message>
    <message>
        <source>Rate column</source>
        <translation>速率列</translation>
    </message>
    <message>
        <source>The column of requests per second, in a file of rates. Arrivals are random at each rate.</source>
        <translation>速率文件中表示每秒请求数的列。请求按各速率随机到达。</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>A condition that a request must meet, such as status&lt;500 or path~/api/. The operators are =, !=, &lt;, &lt;=, &gt;, &gt;=, ~ (contains) and !~.</source>
        <translation>请求必须满足的条件，例如 status&lt;500 或 path~/api/。运算符有 =、!=、&lt;、&lt;=、&gt;、&gt;=、~（包含）和 !~。</translation>
    </message>
    <message>
        <source>From</source>
        <translation>从</translation>
    </message>
    <message>
        <source>The start of the range to replay: an offset from the first request such as 90s, a time of day or a date.</source>
        <translation>重放范围的起点：相对第一个请求的偏移（例如 90s）、一天中的时刻或日期。</translation>
    </message>
    <message>
        <source>To</source>
        <translation>到</translation>
    </message>
    <message>
        <source>The end of the range to replay: an offset from the first request such as 5m, a time of day or a date.</source>
        <translation>重放范围的终点：相对第一个请求的偏移（例如 5m）、一天中的时刻或日期。</translation>
    </message>
    <message>
        <source>%1 is not valid; a value of %2 cannot contain a line break</source>
        <translation>%1 无效；%2 的值不能包含换行符</translation>
    </message>
    <message>
        <source>the trace supplies no durations; set the work time with --work, such as --work exp:100ms (in a scenario file, the key work), or name a column with --work-column</source>
        <translation>轨迹未提供耗时；请用 --work 设置工作时间，例如 --work exp:100ms（场景文件中为 work 键），或用 --work-column 指定一列</translation>
    </message>
    <message>
        <source>auto, unlimited, or a whole number from 1 to %1</source>
        <translation>auto、unlimited，或 1 到 %1 的整数</translation>
    </message>
    <message>
        <source>%1: work and work-column both set the work times; remove one</source>
        <translation>%1：work 和 work-column 都设置了工作时间；请删除其中一个</translation>
    </message>
    <message>
        <source>the trace %1 is standard input or a pipe, which a scenario cannot read again; save the log as a file and import that</source>
        <translation>轨迹 %1 是标准输入或管道，场景无法再次读取；请将日志保存为文件后再导入</translation>
    </message>
    <message>
        <source>the column with the durations is not certain; set work-column to one of %1, or to none</source>
        <translation>无法确定哪一列是耗时；请将 work-column 设为 %1 之一，或设为 none</translation>
    </message>
    <message>
        <source>; or give the server&apos;s log-format</source>
        <translation>；或给出服务器的 log-format</translation>
    </message>
    <message>
        <source>the rows are rates per interval, not requests; set rate-column to the column with requests per second: %1</source>
        <translation>各行是每个区间的速率，而不是请求；请将 rate-column 设为每秒请求数所在的列：%1</translation>
    </message>
    <message>
        <source>; if each row is one request, set work-column, or time-column and work</source>
        <translation>；若每行是一个请求，请设置 work-column，或同时设置 time-column 和 work</translation>
    </message>
    <message>
        <source>%1:%2: the record is longer than the limit of 1 MiB</source>
        <translation>%1:%2：记录长度超过 1 MiB 的上限</translation>
    </message>
    <message>
        <source>no text separates the fields %1 and %2</source>
        <translation>字段 %1 与 %2 之间没有分隔文本</translation>
    </message>
    <message>
        <source>%1 is not valid; time-zone takes an IANA name such as Europe/Berlin or UTC</source>
        <translation>%1 无效；time-zone 接受 IANA 名称，例如 Europe/Berlin 或 UTC</translation>
    </message>
    <message>
        <source>the times have no date and are not in order, so their day is ambiguous; sort the rows or add dates</source>
        <translation>时间不带日期且没有排序，无法确定属于哪一天；请对各行排序或加上日期</translation>
    </message>
    <message>
        <source>time-zone %1 requires timestamps with a day and a year; with time-zone UTC they are read as written</source>
        <translation>time-zone %1 要求时间戳带有日期和年份；time-zone 为 UTC 时按原样读取</translation>
    </message>
    <message>
        <source>the times have no zone and step from %1 to %2, as when summer time ends; set --time-zone to an IANA name such as Europe/Berlin, or to UTC to read them as written</source>
        <translation>时间不带时区，且从 %1 跳到 %2，如同夏令时结束；请将 --time-zone 设为 IANA 名称（例如 Europe/Berlin），或设为 UTC 以按原样读取</translation>
    </message>
    <message>
        <source>an unreadable value in %1</source>
        <translation>%1 中的值无法读取</translation>
    </message>
    <message>
        <source>too few rows contain a valid request. %1</source>
        <translation>包含有效请求的行太少。%1</translation>
    </message>
    <message>
        <source>They mark the end of each request.</source>
        <translation>它们标记每个请求的结束时刻。</translation>
    </message>
    <message>
        <source>Rates are from %1.</source>
        <translation>速率取自 %1。</translation>
    </message>
    <message>
        <source>Each request ends at %1.</source>
        <translation>每个请求的结束时刻取自 %1。</translation>
    </message>
    <message>
        <source>Durations are from %1.</source>
        <translation>耗时取自 %1。</translation>
    </message>
    <message>
        <source>Records that are not requests: %1.</source>
        <translation>不是请求的记录：%1。</translation>
    </message>
    <message>
        <source>Sub-samples, which are part of their parent request: %1.</source>
        <translation>属于其父请求的子样本：%1。</translation>
    </message>
    <message>
        <source>Rows that the filter excludes: %1.</source>
        <translation>被筛选条件排除的行：%1。</translation>
    </message>
    <message>
        <source>there is no time field, such as $time_local, $msec or %t</source>
        <translation>没有时间字段，例如 $time_local、$msec 或 %t</translation>
    </message>
    <message>
        <source>rate-column requires at least two rows, which give the length of an interval</source>
        <translation>rate-column 至少需要两行，才能确定区间长度</translation>
    </message>
    <message>
        <source>several rates have the same timestamp; select one series with filter</source>
        <translation>多个速率的时间戳相同；请用 filter 选择一个序列</translation>
    </message>
    <message>
        <source>the rates add up to less than one request; check rate-column, from and to</source>
        <translation>各速率合计不足一个请求；请检查 rate-column、from 和 to</translation>
    </message>
    <message>
        <source>the rates add up to %1 requests, more than the limit of %2; select a shorter range with from and to</source>
        <translation>各速率合计 %1 个请求，超过上限 %2；请用 from 和 to 选择更短的范围</translation>
    </message>
    <message>
        <source>%1 rates over %2, one every %3: %4 a second on average, and at most %5. Arrivals are random (Poisson) at each rate, about %6 in all.</source>
        <translation>%2 内共 %1 个速率，每 %3 一个：平均每秒 %4，最高 %5。请求按各速率随机（泊松）到达，共约 %6 个。</translation>
    </message>
    <message>
        <source>Gaps with no rate, and so with no arrivals: %1 in all.</source>
        <translation>没有速率、因而没有请求到达的间隙：共 %1。</translation>
    </message>
    <message>
        <source>%1 is not valid; filter takes a column, one of %2 and a value, such as status&lt;500</source>
        <translation>%1 无效；filter 接受列名、%2 之一和一个值，例如 status&lt;500</translation>
    </message>
    <message>
        <source>%1 is not valid; in a filter, %2 takes a number with no unit</source>
        <translation>%1 无效；在 filter 中，%2 接受不带单位的数字</translation>
    </message>
    <message>
        <source>%1 is neither a date nor an epoch timestamp; for offsets set a time-unit. The trace would span, with %2</source>
        <translation>%1 既不是日期也不是纪元时间戳；如果是偏移量，请设置 time-unit。各单位对应的时间跨度为 %2</translation>
    </message>
    <message>
        <source>the duration %1 has no unit; set a work-unit. The mean would be, with %2</source>
        <translation>耗时 %1 没有单位；请设置 work-unit。各单位对应的平均值为 %2</translation>
    </message>
    <message>
        <source>%1 is Gatling&apos;s binary simulation.log, which only Gatling can read; use the text log of an older Gatling, or the server&apos;s access log</source>
        <translation>%1 是 Gatling 的二进制 simulation.log，只有 Gatling 能读取；请使用旧版 Gatling 的文本日志或服务器的访问日志</translation>
    </message>
    <message>
        <source>%1 is not a known log, and has no header with rows of times under it; use CSV with a header or JSON, or describe its lines with log-format</source>
        <translation>%1 不是已知的日志，也没有表头及其下的时间行；请使用带表头的 CSV 或 JSON，或用 log-format 描述其各行</translation>
    </message>
    <message>
        <source>%1 is not valid; %2 takes an offset such as 90s, a time of day such as 14:00, or a date such as 2025-03-01T14:00</source>
        <translation>%1 无效；%2 接受偏移（例如 90s）、一天中的时刻（例如 14:00）或日期（例如 2025-03-01T14:00）</translation>
    </message>
    <message>
        <source>%1 is %2, but the timestamps have no date; use an offset such as 90s</source>
        <translation>%1 为 %2，但时间戳不带日期；请使用偏移，例如 90s</translation>
    </message>
    <message>
        <source>The range is %1 to %2 after the first request. Requests outside it: %3, not used.</source>
        <translation>范围为第一个请求之后的 %1 到 %2。范围之外的请求：%3，未使用。</translation>
    </message>
    <message>
        <source>no request is in the range %1; the trace spans %2</source>
        <translation>范围 %1 内没有请求；轨迹跨度为 %2</translation>
    </message>
    <message>
        <source>The queueing of a pool of %1 workers was removed from the durations.</source>
        <translation>已从耗时中扣除 %1 个工作者的池所产生的排队时间。</translation>
    </message>
    <message>
        <source>Durations are replayed as logged, with any queueing that they include.</source>
        <translation>耗时按日志原样回放，其中的排队时间未扣除。</translation>
    </message>
    <message>
        <source>The log shows queueing for a pool of %1 workers, which was removed from the durations.</source>
        <translation>日志显示请求在 %1 个工作者的池前排队，排队时间已从耗时中扣除。</translation>
    </message>
    <message>
        <source>The durations show no queueing, so they are replayed as logged.</source>
        <translation>耗时中未发现排队，因此按日志原样回放。</translation>
    </message>
    <message>
        <source>But requests overtake more earlier ones than so few workers allow.</source>
        <translation>但请求超越先到请求的次数多于如此少的工作者所能允许的。</translation>
    </message>
    <message>
        <source>--recorded-workers needs logged durations, and none are used</source>
        <translation>--recorded-workers 需要日志中的耗时，但未使用任何耗时</translation>
    </message>
    <message>
        <source>Timestamps have steps of %1, so requests are placed at random within their step.</source>
        <translation>时间戳的精度为 %1，因此请求在各自的区间内随机放置。</translation>
    </message>
    <message>
        <source>Requests that failed before they reached a worker: %1. Their work is drawn from the others.</source>
        <translation>未到达工作者即失败的请求：%1。其工作时间从其他请求中抽取。</translation>
    </message>
    <message>
        <source>%1 (%2) and %3 (%4) differ in their durations or timestamps, so they cannot form one trace</source>
        <translation>%1（%2）与 %3（%4）的耗时或时间戳不一致，无法合并</translation>
    </message>
    <message>
        <source>%1: no row contains a request. %2</source>
        <translation>%1：没有任何行包含请求。%2</translation>
    </message>
    <message>
        <source>%1:%2: the XML is invalid: %3</source>
        <translation>%1:%2：XML 无效：%3</translation>
    </message>
    <message>
        <source>%1 %2 is only an estimate.</source>
        <translation>%1 %2 只是估计值。</translation>
    </message>
    <message>
        <source>Chance plays no part, so there is one run.</source>
        <translation>不含随机因素，因此只运行一次。</translation>
    </message>
    <message>
        <source>No queueing was removed, so the logged durations are replayed as work.</source>
        <translation>未扣除排队时间，日志中的耗时按工作时间回放。</translation>
    </message>
    <message>
        <source>The model does not fit this log, so a size is only an estimate.</source>
        <translation>模型与此日志不符，因此规模只是估计值。</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>logged</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>replayed</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个文件</translation>
    </message>
    <message>
        <source>arrivals</source>
        <translation>到达</translation>
    </message>
    <message>
        <source>Requests/s</source>
        <translation>请求/秒</translation>
    </message>
    <message>
        <source>work</source>
        <translation>工作</translation>
    </message>
    <message>
        <source>Logged and replayed latency</source>
        <translation>日志与回放的延迟</translation>
    </message>
    <message>
        <source>Rate P: %1 items/s on average, from %2. Traffic scale, under More settings, multiplies it.</source>
        <translation>速率 P：平均 %1 个/秒，来自 %2。“更多设置”中的流量倍数可将其放大。</translation>
    </message>
    <message>
        <source>Work time: %1 on average, from the trace.</source>
        <translation>工作时间：平均 %1，来自轨迹。</translation>
    </message>
    <message>
        <source>Traces (%1)</source>
        <translation>轨迹 (%1)</translation>
    </message>
    <message>
        <source>A scenario cannot be opened together with other files.</source>
        <translation>场景不能与其他文件一起打开。</translation>
    </message>
    <message>
        <source>&amp;Keep the present pool settings:</source>
        <translation>保留当前的池设置(&amp;K)：</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>First rows</source>
        <translation>前几行</translation>
    </message>
    <message>
        <source>such as %1</source>
        <translation>例如 %1</translation>
    </message>
    <message>
        <source>Required, because no column supplies durations. It takes %1.</source>
        <translation>没有提供耗时的列，因此必须填写。可填%1。</translation>
    </message>
    <message>
        <source>Skipped rows: %1.</source>
        <translation>跳过的行：%1。</translation>
    </message>
    <message>
        <source>The Trace view has the details.</source>
        <translation>详情见“轨迹”视图。</translation>
    </message>
    <message>
        <source>Reading options</source>
        <translation>读取选项</translation>
    </message>
    <message>
        <source>the first request</source>
        <translation>第一个请求</translation>
    </message>
    <message>
        <source>the last request</source>
        <translation>最后一个请求</translation>
    </message>
    <message>
        <source>Drag on the chart to select a range. Click it to select the whole log.</source>
        <translation>在图上拖动以选择范围，单击则选择整个日志。</translation>
    </message>
    <message>
        <source>%1 is not valid; via takes VALUE@TIME items in time order, within %2</source>
        <translation>%1 无效；via 之后应为按时间排序的 VALUE@TIME 项，且位于 %2 之内</translation>
    </message>
    <message>
        <source>%1 is not valid; an entry looks like 30s:rate=40, 30s..60s:rate=40 or 30s:stall=5s</source>
        <translation>%1 无效；条目的格式如 30s:rate=40、30s..60s:rate=40 或 30s:stall=5s</translation>
    </message>
    <message>
        <source>%1 is not valid; a ramp must end after it starts</source>
        <translation>%1 无效；渐变的结束时间必须晚于开始时间</translation>
    </message>
    <message>
        <source>%1 takes a single time; a ramp applies to %2</source>
        <translation>%1 只接受单个时间点；渐变适用于 %2</translation>
    </message>
    <message>
        <source>Not measured yet: these settings have run for less than a second.</source>
        <translation>尚未测量：当前设置运行还不到一秒。</translation>
    </message>
    <message>
        <source>Limited by this machine, not by the pool: the producer thread falls behind and makes only %1 items/s.</source>
        <translation>瓶颈在本机而非消费者池：生产者线程跟不上，每秒只生产 %1 个产品。</translation>
    </message>
    <message>
        <source>Limited by this machine as well as by the pool: late threads add %1 to the work time, and P/C is already %2 with MAX_WORK %3.</source>
        <translation>本机和消费者池都是瓶颈：线程延迟使工作时间增加 %1，而 P/C 已达 %2，MAX_WORK 为 %3。</translation>
    </message>
    <message>
        <source>Limited by this machine: late threads add %1 to the work time. Without that, P/C is %2 and MAX_WORK is %3.</source>
        <translation>瓶颈在本机：线程延迟使工作时间增加 %1。若无此延迟，P/C 为 %2，MAX_WORK 为 %3。</translation>
    </message>
    <message>
        <source>Overloaded: P/C is %1 but MAX_WORK is %2, so a full buffer will hold the producer back; raise it to at least %3 to avoid that.</source>
        <translation>过载：P/C 为 %1，而 MAX_WORK 为 %2，缓冲区满后将抑制生产者；至少提高到 %3 才能避免。</translation>
    </message>
    <message>
        <source>Raise MAX_WAIT to %1</source>
        <translation>将 MAX_WAIT 提高到 %1</translation>
    </message>
    <message>
        <source>Drop items instead</source>
        <translation>改为丢弃产品</translation>
    </message>
    <message>
        <source>Shorten the buffer to %1</source>
        <translation>将缓冲区缩短到 %1</translation>
    </message>
    <message>
        <source>Enlarge the buffer to %1</source>
        <translation>将缓冲区扩大到 %1</translation>
    </message>
    <message>
        <source>Take the newest first</source>
        <translation>优先取最新的</translation>
    </message>
    <message>
        <source>Restart in virtual time</source>
        <translation>以虚拟时间重新运行</translation>
    </message>
    <message>
        <source>offered</source>
        <translation>供给</translation>
    </message>
    <message>
        <source>Items/s, with totals; throttling shaded</source>
        <translation>每秒产品数及累计（阴影为限流部分）</translation>
    </message>
    <message>
        <source>Over %1: goodput %2 items/s, loss %3, wait p99 %4.</source>
        <translation>历时 %1：有效吞吐量每秒 %2 个，损失率 %3，等待 p99 为 %4。</translation>
    </message>
    <message>
        <source>In charts, lines are means and bands show the extremes.</source>
        <translation>图表中，曲线为均值，色带为极值。</translation>
    </message>
    <message>
        <source>opening a scenario</source>
        <translation>打开场景</translation>
    </message>
    <message>
        <source>editing the timeline</source>
        <translation>编辑时间线</translation>
    </message>
    <message>
        <source>editing the description</source>
        <translation>编辑说明</translation>
    </message>
    <message>
        <source>editing the targets</source>
        <translation>编辑目标</translation>
    </message>
    <message>
        <source>overriding the timeline</source>
        <translation>覆盖时间线</translation>
    </message>
    <message>
        <source>&amp;Unpin, and compare the three remedies</source>
        <translation>取消固定并比较三种对策(&amp;U)</translation>
    </message>
    <message>
        <source>This pool is not overloaded, so the remedies are compared at P = %1 items/s, a third more than it can finish.</source>
        <translation>当前消费者池并未过载，因此在 P = %1 个/秒（比其处理能力高三分之一）下比较各对策。</translation>
    </message>
    <message>
        <source>Loss, items/s</source>
        <translation>损失（个/秒）</translation>
    </message>
    <message>
        <source>Earlier activity is not retained. Scroll to zoom in.</source>
        <translation>更早的活动未保留。滚动滚轮可放大。</translation>
    </message>
    <message>
        <source>Remedy</source>
        <translation>对策</translation>
    </message>
    <message>
        <source>Double-click the diagram or a chart to maximise it, and again to restore it.</source>
        <translation>双击示意图或图表可将其最大化，再次双击可还原。</translation>
    </message>
    <message>
        <source>held back %1 of the time</source>
        <translation>%1 的时间被抑制</translation>
    </message>
    <message>
        <source>of %1/s</source>
        <translation>目标 %1/s</translation>
    </message>
    <message>
        <source>no buffer</source>
        <translation>无缓冲区</translation>
    </message>
    <message>
        <source>Buffer: %1 of %2</source>
        <translation>缓冲区：%1 / %2</translation>
    </message>
    <message>
        <source>Waiting: %1</source>
        <translation>等待：%1</translation>
    </message>
    <message>
        <source>A sweep simulates the pool at each of the values above. One parameter gives a curve, and two give a heat map that shows where the targets are met.</source>
        <translation>扫描会按上面的每个取值模拟消费者池。一个参数得到曲线，两个参数得到热力图，显示哪些取值能达到目标。</translation>
    </message>
    <message>
        <source>Run this sweep</source>
        <translation>运行此扫描</translation>
    </message>
    <message>
        <source>Timeline track</source>
        <translation>时间线轨道</translation>
    </message>
    <message>
        <source>No entries yet. Double-click the chart to change the traffic at that time.</source>
        <translation>尚无条目。双击图表可在该时刻改变流量。</translation>
    </message>
    <message>
        <source>offered traffic</source>
        <translation>请求流量</translation>
    </message>
    <message>
        <source>pool capacity</source>
        <translation>池的处理能力</translation>
    </message>
    <message>
        <source>Drag an entry to move it, or an end to resize it; Shift+drag turns a step into a ramp. What you do by hand is recorded here. An edit starts the run again.</source>
        <translation>拖动条目可移动它，拖动端点可调整长度；按住 Shift 拖动可将阶跃变为渐变。手动操作会记录在这里。编辑后将重新开始运行。</translation>
    </message>
    <message>
        <source>A time such as 30s, or a ramp such as 30s..60s</source>
        <translation>时间点（如 30s）或渐变（如 30s..60s）</translation>
    </message>
    <message>
        <source>&amp;Copy this chart</source>
        <translation>复制此图表(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Export this chart…</source>
        <translation>导出此图表(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Lines</source>
        <translation>曲线(&amp;L)</translation>
    </message>
    <message>
        <source>full load at %1</source>
        <translation>满载于 %1</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>Ca&amp;ption</source>
        <translation>说明(&amp;P)</translation>
    </message>
    <message>
        <source>Ta&amp;ble</source>
        <translation>表格(&amp;B)</translation>
    </message>
    <message>
        <source>Pa&amp;rameters</source>
        <translation>参数(&amp;R)</translation>
    </message>
    <message>
        <source>Caption</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>&amp;Title</source>
        <translation>标题(&amp;T)</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>Slide, 16:9</source>
        <translation>幻灯片，16:9</translation>
    </message>
    <message>
        <source>Slide, 4:3</source>
        <translation>幻灯片，4:3</translation>
    </message>
    <message>
        <source>Figure, as tall as its content</source>
        <translation>插图，高度随内容</translation>
    </message>
    <message>
        <source>Si&amp;ze</source>
        <translation>尺寸(&amp;Z)</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>标准</translation>
    </message>
    <message>
        <source>Large</source>
        <translation>大</translation>
    </message>
    <message>
        <source>Extra large</source>
        <translation>特大</translation>
    </message>
    <message>
        <source>Te&amp;xt size</source>
        <translation>文字大小(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>Pinned. Change something: the pinned run stays faint on the charts, and Compare has the figures.</source>
        <translation>已固定。请修改设置：固定的运行会以浅色留在图表上，具体数据见“比较”。</translation>
    </message>
    <message>
        <source>&amp;Presentation mode</source>
        <translation>演示模式(&amp;P)</translation>
    </message>
    <message>
        <source>Preset %1 of %2</source>
        <translation>预设 %1 / %2</translation>
    </message>
    <message>
        <source>Finished. Space continues.</source>
        <translation>已结束。按空格键继续。</translation>
    </message>
    <message>
        <source>Paused. Space resumes.</source>
        <translation>已暂停。按空格键继续。</translation>
    </message>
    <message>
        <source>Previous preset</source>
        <translation>上一个预设</translation>
    </message>
    <message>
        <source>Next preset</source>
        <translation>下一个预设</translation>
    </message>
    <message>
        <source>Drop, throttle or add consumers</source>
        <translation>丢弃、限流或增加消费者</translation>
    </message>
    <message>
        <source>Starve the pool</source>
        <translation>让消费者池饿死</translation>
    </message>
    <message>
        <source>Line 7 is switched off. Move the consumers until none of them can move again.</source>
        <translation>第 7 行已被关闭。移动各个消费者，直到谁都无法再移动。</translation>
    </message>
    <message>
        <source>Leave a permit idle</source>
        <translation>让一个许可闲置</translation>
    </message>
    <message>
        <source>Get two consumers working while the third work permit is free and nobody waits. Line 3 borrows a permit: what does another consumer see meanwhile?</source>
        <translation>让两个消费者在工作，而第三个工作许可空闲且无人等待。第 3 行会借用一个许可：此时另一个消费者会看到什么？</translation>
    </message>
    <message>
        <source>Exceed the bound</source>
        <translation>突破上界</translation>
    </message>
    <message>
        <source>The article allows 3 consumers between steps 1 and 5. Get 4 there. Count the waiting consumers after each finished item.</source>
        <translation>文章声称步骤 1 到 5 之间最多有 3 个消费者。请让它达到 4 个。每完成一个产品，数一数等待中的消费者。</translation>
    </message>
    <message>
        <source>Overfill the pool</source>
        <translation>让工作者超员</translation>
    </message>
    <message>
        <source>Line 2 no longer blocks, and ignores its result. Get 3 consumers working with 2 work permits.</source>
        <translation>第 2 行不再阻塞，也不理会结果。请在只有 2 个工作许可时让 3 个消费者同时工作。</translation>
    </message>
    <message>
        <source>Fix the races</source>
        <translation>消除竞态</translation>
    </message>
    <message>
        <source>Edit the scheme until every property holds with preemption. No other consumer runs during an atomic block.</source>
        <translation>修改方案，使每条性质在允许抢占时都成立。执行 atomic 块时，其他消费者不会运行。</translation>
    </message>
    <message>
        <source>Restore the bound</source>
        <translation>恢复上界</translation>
    </message>
    <message>
        <source>With MAX_WAIT 3, atomic blocks are not enough. Make every property hold. When does step 5 really need to invite a consumer?</source>
        <translation>MAX_WAIT 为 3 时，仅靠原子块还不够。请让每条性质都成立。步骤 5 究竟何时才需要邀请消费者？</translation>
    </message>
    <message>
        <source>takes another work permit</source>
        <translation>再取得一个工作许可</translation>
    </message>
    <message>
        <source>finds no further work permit</source>
        <translation>没有再取得工作许可</translation>
    </message>
    <message>
        <source>finds no wait permit</source>
        <translation>没有取得等待许可</translation>
    </message>
    <message>
        <source>finds no work permit</source>
        <translation>没有取得工作许可</translation>
    </message>
    <message>
        <source>takes a wait permit</source>
        <translation>取得一个等待许可</translation>
    </message>
    <message>
        <source>takes a work permit</source>
        <translation>取得一个工作许可</translation>
    </message>
    <message>
        <source>gives back a wait permit</source>
        <translation>归还一个等待许可</translation>
    </message>
    <message>
        <source>gives back a work permit</source>
        <translation>归还一个工作许可</translation>
    </message>
    <message>
        <source>has consumer %1 begin to wait</source>
        <translation>让消费者 %1 开始等待</translation>
    </message>
    <message>
        <source>finishes its work</source>
        <translation>完成工作</translation>
    </message>
    <message>
        <source>ends</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>ends without processing its item</source>
        <translation>未处理产品就结束</translation>
    </message>
    <message>
        <source>starts work</source>
        <translation>开始工作</translation>
    </message>
    <message>
        <source>is blocked</source>
        <translation>被阻塞</translation>
    </message>
    <message>
        <source>gets an item</source>
        <translation>得到一个产品</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1，然后%2</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>Consumer %1 %2.</source>
        <translation>消费者 %1 %2。</translation>
    </message>
    <message>
        <source>The producer works on it</source>
        <translation>由生产者自己处理</translation>
    </message>
    <message>
        <source>Retry budget</source>
        <translation>重试预算</translation>
    </message>
    <message>
        <source>The retries allowed, as a percentage of first attempts, after a reserve of ten.</source>
        <translation>允许的重试次数占首次尝试的百分比，另有十次储备。</translation>
    </message>
    <message>
        <source>Think time</source>
        <translation>思考时间</translation>
    </message>
    <message>
        <source>How long a client of a closed loop pauses between an outcome and its next request.</source>
        <translation>闭环客户端在得到结果后、发出下一个请求前停顿的时间。</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>A kind of request, such as checkout:weight=9,work=exp:20ms,priority=1,max-work=3. Every field is optional.</source>
        <translation>一类请求，例如 checkout:weight=9,work=exp:20ms,priority=1,max-work=3。各字段均可省略。</translation>
    </message>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>A real pool, which supplies its defaults and its names for the parameters.</source>
        <translation>真实系统中的池，提供它的默认值和它的参数名称。</translation>
    </message>
    <message>
        <source>Pool</source>
        <translation>池</translation>
    </message>
    <message>
        <source>The rule by which workers start and stop.</source>
        <translation>工作者启动和停止的规则。</translation>
    </message>
    <message>
        <source>Two semaphores</source>
        <translation>双信号量</translation>
    </message>
    <message>
        <source>Fixed size</source>
        <translation>固定大小</translation>
    </message>
    <message>
        <source>Queue first, then grow</source>
        <translation>先排队，再扩容</translation>
    </message>
    <message>
        <source>Grow first, then queue</source>
        <translation>先扩容，再排队</translation>
    </message>
    <message>
        <source>Autoscaled</source>
        <translation>自动伸缩</translation>
    </message>
    <message>
        <source>Scheme</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>The program that a consumer runs once it has an item.</source>
        <translation>消费者得到产品后运行的程序。</translation>
    </message>
    <message>
        <source>Minimum workers</source>
        <translation>最少工作者数</translation>
    </message>
    <message>
        <source>How many workers start with the run and never retire.</source>
        <translation>随运行启动且永不退出的工作者数量。</translation>
    </message>
    <message>
        <source>workers</source>
        <translation>个工作者</translation>
    </message>
    <message>
        <source>Idle timeout</source>
        <translation>空闲超时</translation>
    </message>
    <message>
        <source>How long a worker above the minimum stays idle before it exits.</source>
        <translation>超出最少数量的工作者空闲多久后退出。</translation>
    </message>
    <message>
        <source>Idle order</source>
        <translation>空闲顺序</translation>
    </message>
    <message>
        <source>Which idle worker takes the next item. Taking the newest lets the others time out.</source>
        <translation>由哪个空闲工作者取下一个产品。选最新空闲的会让其余的超时退出。</translation>
    </message>
    <message>
        <source>Idle longest (FIFO)</source>
        <translation>空闲最久的（FIFO）</translation>
    </message>
    <message>
        <source>Idle shortest (LIFO)</source>
        <translation>空闲最短的（LIFO）</translation>
    </message>
    <message>
        <source>Start-up time</source>
        <translation>启动时间</translation>
    </message>
    <message>
        <source>How long a new worker takes to become usable.</source>
        <translation>新工作者变为可用所需的时间。</translation>
    </message>
    <message>
        <source>Concurrent starts</source>
        <translation>同时启动数</translation>
    </message>
    <message>
        <source>How many workers can be starting at once.</source>
        <translation>可同时处于启动中的工作者数量。</translation>
    </message>
    <message>
        <source>Items per worker</source>
        <translation>每个工作者的产品数</translation>
    </message>
    <message>
        <source>The queued and running items for which the autoscaler wants one worker.</source>
        <translation>自动伸缩器为多少个排队及处理中的产品配备一个工作者。</translation>
    </message>
    <message>
        <source>Autoscale interval</source>
        <translation>伸缩间隔</translation>
    </message>
    <message>
        <source>How often the autoscaler measures the load.</source>
        <translation>自动伸缩器测量负载的间隔。</translation>
    </message>
    <message>
        <source>Scale-down window</source>
        <translation>缩容窗口</translation>
    </message>
    <message>
        <source>The autoscaler keeps the highest count that it has recommended within this time.</source>
        <translation>自动伸缩器保持其在这段时间内建议过的最大数量。</translation>
    </message>
    <message>
        <source>Cores</source>
        <translation>核心数</translation>
    </message>
    <message>
        <source>How many processor cores the items in progress share.</source>
        <translation>处理中的产品共享的处理器核心数。</translation>
    </message>
    <message>
        <source>CPU fraction</source>
        <translation>CPU 占比</translation>
    </message>
    <message>
        <source>The part of the work time that needs a core.</source>
        <translation>工作时间中需要核心的部分。</translation>
    </message>
    <message>
        <source>Contention</source>
        <translation>争用</translation>
    </message>
    <message>
        <source>The serial part of the work: each further item in progress slows all by this much.</source>
        <translation>工作中的串行部分：每多一个处理中的产品，所有产品都变慢这么多。</translation>
    </message>
    <message>
        <source>Coherency</source>
        <translation>一致性开销</translation>
    </message>
    <message>
        <source>The slowdown for each pair of items in progress. Above zero, throughput has a peak.</source>
        <translation>每一对处理中的产品造成的减速。大于零时吞吐量存在峰值。</translation>
    </message>
    <message>
        <source>Connections</source>
        <translation>连接数</translation>
    </message>
    <message>
        <source>The size of a connection pool behind the workers. A worker is held while it waits for one.</source>
        <translation>工作者背后的连接池大小。工作者等待连接时仍被占用。</translation>
    </message>
    <message>
        <source>Connection fraction</source>
        <translation>连接占比</translation>
    </message>
    <message>
        <source>The last part of the work time, which needs a connection.</source>
        <translation>工作时间中需要连接的最后一部分。</translation>
    </message>
    <message>
        <source>Connection timeout</source>
        <translation>连接超时</translation>
    </message>
    <message>
        <source>How long an item waits for a connection before it expires.</source>
        <translation>产品等待连接多久后过期。</translation>
    </message>
    <message>
        <source>Barging</source>
        <translation>插队</translation>
    </message>
    <message>
        <source>How often a worker keeps its connection for its next item, ahead of those that wait.</source>
        <translation>工作者越过等待者、为下一个产品保留连接的概率。</translation>
    </message>
    <message>
        <source>Class column</source>
        <translation>类别列</translation>
    </message>
    <message>
        <source>The column, such as label or path, whose 16 most frequent values become classes.</source>
        <translation>该列（如 label 或 path）中最常见的 16 个值成为类别。</translation>
    </message>
    <message>
        <source>%1 does not apply to pool=%2</source>
        <translation>%1 不适用于 pool=%2</translation>
    </message>
    <message>
        <source>autoscale-interval must be at least 1ms</source>
        <translation>autoscale-interval 至少为 1ms</translation>
    </message>
    <message>
        <source>connection-barging requires connection-fraction=100%, so that the next item needs a connection at once</source>
        <translation>connection-barging 要求 connection-fraction=100%，这样下一个产品才会立即需要连接</translation>
    </message>
    <message>
        <source>overflow=caller-runs cannot be combined with retries</source>
        <translation>overflow=caller-runs 不能与 retries 同时使用</translation>
    </message>
    <message>
        <source>arrivals=closed has no producer to hold back; set overflow to drop-newest or drop-oldest</source>
        <translation>arrivals=closed 没有可抑制的生产者；请将 overflow 设为 drop-newest 或 drop-oldest</translation>
    </message>
    <message>
        <source>arrivals=backlog cannot be combined with the max-work of a class</source>
        <translation>arrivals=backlog 不能与类别的 max-work 同时使用</translation>
    </message>
    <message>
        <source>arrivals=closed with think=0s requires work &gt; 0, no retries, and a buffer with a slot for each client</source>
        <translation>arrivals=closed 且 think=0s 时，要求 work &gt; 0、不重试，且缓冲区能容纳每个客户端的请求</translation>
    </message>
    <message>
        <source>arrivals=backlog requires connection-timeout &gt; 0</source>
        <translation>arrivals=backlog 要求 connection-timeout &gt; 0</translation>
    </message>
    <message>
        <source>class %1 is not in the trace; its classes are %2</source>
        <translation>轨迹中没有类别 %1；其类别为 %2</translation>
    </message>
    <message>
        <source>class %1 cannot have a weight, because class-column assigns the requests</source>
        <translation>类别 %1 不能设置 weight，因为请求由 class-column 分配</translation>
    </message>
    <message>
        <source>expected a statement, such as processItem()</source>
        <translation>应为一条语句，例如 processItem()</translation>
    </message>
    <message>
        <source>expected an indentation of %1 spaces, found %2</source>
        <translation>应缩进 %1 个空格，实际为 %2 个</translation>
    </message>
    <message>
        <source>expected an if with the same indentation before else</source>
        <translation>else 之前应有一个缩进相同的 if</translation>
    </message>
    <message>
        <source>expected a statement such as &apos;%1&apos;, found %2</source>
        <translation>应为形如 &apos;%1&apos; 的语句，实际为 %2</translation>
    </message>
    <message>
        <source>expected processItem() outside atomic, because work takes time</source>
        <translation>processItem() 应位于 atomic 之外，因为工作需要时间</translation>
    </message>
    <message>
        <source>expected at most one processItem() on each path</source>
        <translation>每条路径上最多只能有一个 processItem()</translation>
    </message>
    <message>
        <source>line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>expected the end of the scheme, which has a limit of %1 lines</source>
        <translation>方案应在此之前结束，其上限为 %1 行</translation>
    </message>
    <message>
        <source>expected at most %1 characters</source>
        <translation>最多只能有 %1 个字符</translation>
    </message>
    <message>
        <source>%1 is not valid; scheme takes article, repaired or the text of a program</source>
        <translation>%1 无效；scheme 接受 article、repaired 或程序文本</translation>
    </message>
    <message>
        <source>Kubernetes autoscaler</source>
        <translation>Kubernetes 自动伸缩器</translation>
    </message>
    <message>
        <source>%1, or %2</source>
        <translation>%1，或 %2</translation>
    </message>
    <message>
        <source>unlimited, or a whole number from 1 to %1</source>
        <translation>unlimited，或 1 到 %1 的整数</translation>
    </message>
    <message>
        <source>a percentage from 0% to 100%, with its percent sign</source>
        <translation>0% 到 100% 的百分比，须带百分号</translation>
    </message>
    <message>
        <source>off, or a percentage from 0% to 100%, with its percent sign</source>
        <translation>off，或 0% 到 100% 的百分比，须带百分号</translation>
    </message>
    <message>
        <source>up to %1 classes with different names, each like NAME:weight=9,work=exp:20ms,priority=1,max-work=3, where every field is optional</source>
        <translation>最多 %1 个名称互不相同的类别，每个形如 NAME:weight=9,work=exp:20ms,priority=1,max-work=3，各字段均可省略</translation>
    </message>
    <message>
        <source>poisson, steady, backlog, or burst:N or closed:N with N from 1 to %1</source>
        <translation>poisson、steady、backlog，或 burst:N、closed:N（N 为 1 到 %1）</translation>
    </message>
    <message>
        <source>Closed loop</source>
        <translation>闭环</translation>
    </message>
    <message>
        <source>article, repaired or a program (as an option, its file)</source>
        <translation>article、repaired 或一段程序（作为选项时为其文件）</translation>
    </message>
    <message>
        <source>the scheme exceeded the limit of %1 consumers at once</source>
        <translation>方案超出了同时存在 %1 个消费者的上限</translation>
    </message>
    <message>
        <source>the scheme loops: %1 consumers in a row ended without processItem(), and each was followed by a new item</source>
        <translation>方案陷入循环：连续 %1 个消费者未执行 processItem() 就结束，且每次都随即出现新的产品</translation>
    </message>
    <message>
        <source>%1 connections</source>
        <translation>%1 个连接</translation>
    </message>
    <message>
        <source>%1 cores</source>
        <translation>%1 个核心</translation>
    </message>
    <message>
        <source>no cure</source>
        <translation>不处理</translation>
    </message>
    <message>
        <source>priority</source>
        <translation>优先级</translation>
    </message>
    <message>
        <source>bulkhead</source>
        <translation>舱壁</translation>
    </message>
    <message>
        <source>%1 requires classes, and the scenario has none</source>
        <translation>%1 需要类别，但场景中没有类别</translation>
    </message>
    <message>
        <source>%1 is not a class; the classes are %2</source>
        <translation>%1 不是类别；现有类别为 %2</translation>
    </message>
    <message>
        <source>recovery is measured from the last timeline entry, and the scenario has none</source>
        <translation>recovery 从最后一个时间线条目起计，但场景中没有时间线条目</translation>
    </message>
    <message>
        <source>%1 has no long-run value, because under random steady traffic a maximum grows with the length of the run; limit a percentile or a mean, or give a timeline or a trace</source>
        <translation>%1 没有长期值，因为在随机的稳定流量下，最大值会随运行时长增长；请限制百分位数或均值，或提供时间线或轨迹</translation>
    </message>
    <message>
        <source>with steady traffic, %1 requires a duration to count over; workers.mean is the same per hour</source>
        <translation>在稳定流量下，%1 需要指定统计时长 duration；workers.mean 即其每小时的值</translation>
    </message>
    <message>
        <source>no target can pass with this scheme: at max-wait=%1 and max-work=%2, the checker cannot show that it serves every item with MAX_WORK consumers; see poolscope check, or Step through</source>
        <translation>使用此方案时任何目标都无法通过：在 max-wait=%1、max-work=%2 时，检查器无法证明它能用 MAX_WORK 个消费者处理每个产品；请查看 poolscope check 或“单步演示”</translation>
    </message>
    <message>
        <source>%1 has no cost, so it cannot be one of a pair</source>
        <translation>%1 没有成本，不能用于组合搜索</translation>
    </message>
    <message>
        <source>a pair requires two different parameters, but %1 is given twice</source>
        <translation>组合需要两个不同的参数，但 %1 出现了两次</translation>
    </message>
    <message>
        <source>%1 has no effect with %2=%3</source>
        <translation>%2=%3 时，%1 不起作用</translation>
    </message>
    <message>
        <source>The article and its remedies</source>
        <translation>原文及其对策</translation>
    </message>
    <message>
        <source>The two semaphores</source>
        <translation>两个信号量</translation>
    </message>
    <message>
        <source>Stalls and retry storms</source>
        <translation>停顿与重试风暴</translation>
    </message>
    <message>
        <source>Worker pools</source>
        <translation>工作者池</translation>
    </message>
    <message>
        <source>Shared resources</source>
        <translation>共享资源</translation>
    </message>
    <message>
        <source>Mixed traffic and load tests</source>
        <translation>混合流量与压测</translation>
    </message>
    <message>
        <source>%1 is not article, repaired or an existing file</source>
        <translation>%1 不是 article、repaired 或已存在的文件</translation>
    </message>
    <message>
        <source>%1 is too large for a scheme, which has a limit of %2 lines</source>
        <translation>%1 对于方案来说太大，其上限为 %2 行</translation>
    </message>
    <message>
        <source>class-column needs one row for each request, so it cannot be combined with rate-column</source>
        <translation>class-column 要求每个请求占一行，因此不能与 rate-column 同时使用</translation>
    </message>
    <message>
        <source>Classes from %1: %2.</source>
        <translation>来自 %1 的类别数：%2。</translation>
    </message>
    <message>
        <source>Limited by fetch time: the repaired scheme keeps one consumer waiting, which brings at most %1 items/s.</source>
        <translation>受获取时间限制：修复后的方案只保持一个消费者等待，每秒最多带来 %1 个产品。</translation>
    </message>
    <message>
        <source>Workers are waiting for the %1 connections; more workers will not help.</source>
        <translation>工作者在等待这 %1 个连接；增加工作者无济于事。</translation>
    </message>
    <message>
        <source>Workers are sharing the %1 cores; more workers will only slow each other.</source>
        <translation>工作者在分用这 %1 个核心；增加工作者只会互相拖慢。</translation>
    </message>
    <message>
        <source>Workers slow each other so much that more of them will hardly help.</source>
        <translation>工作者互相拖慢得很严重，再增加也几乎没有帮助。</translation>
    </message>
    <message>
        <source>Past %1 workers, throughput falls from its peak of %2 items/s.</source>
        <translation>超过 %1 个工作者后，吞吐量从 %2 个/秒的峰值下降。</translation>
    </message>
    <message>
        <source>Limited by MAX_WORK and by shared resources; more workers alone will not be enough.</source>
        <translation>同时受 MAX_WORK 和共享资源限制；只增加工作者是不够的。</translation>
    </message>
    <message>
        <source>With %1 workers the limit is %2 items/s.</source>
        <translation>%1 个工作者时上限为 %2 个/秒。</translation>
    </message>
    <message>
        <source>With %1 workers the limit is %2 items/s; the clients would send %3.</source>
        <translation>%1 个工作者时上限为 %2 个/秒；客户端本会发送 %3。</translation>
    </message>
    <message>
        <source>With %1 workers the limit is %2 items/s, and P is %3.</source>
        <translation>%1 个工作者时上限为 %2 个/秒，而 P 为 %3。</translation>
    </message>
    <message>
        <source>Only a full queue adds a worker, so the pool has just %1 of %2 while %3 items wait on average; raise the minimum.</source>
        <translation>只有队列排满才会增加工作者，因此池只有 %1 个（最多 %2 个），而平均有 %3 个产品在等待；请提高最小值。</translation>
    </message>
    <message>
        <source>The queue never fills, so the pool stays at %1 of %2 while %3 items wait on average; raise the minimum, not MAX_WORK.</source>
        <translation>队列从不排满，因此池停在 %1 个（最多 %2 个），而平均有 %3 个产品在等待；应提高最小值，而不是 MAX_WORK。</translation>
    </message>
    <message>
        <source>Overloaded: the %1 clients would send %2 items/s, but the pool can finish only %3.</source>
        <translation>过载：%1 个客户端本会每秒发送 %2 个，但池只能完成 %3 个。</translation>
    </message>
    <message>
        <source>The closed loop hides an overload: its %1 clients would send %2 items/s, but slow down to the %3 that the pool can finish.</source>
        <translation>闭环掩盖了过载：%1 个客户端本会每秒发送 %2 个，却放慢到了池能完成的 %3 个。</translation>
    </message>
    <message>
        <source>Held at its bulkhead: “%1” needs %2 workers on average and may have %3; more workers will not help it.</source>
        <translation>受舱壁限制：“%1”平均需要 %2 个工作者，但最多只能用 %3 个；增加工作者对它没有帮助。</translation>
    </message>
    <message>
        <source>A slow class starves the others: “%1” holds a worker for %2, so “%3” waits %4 for its %5 of work.</source>
        <translation>慢类别饿死了其他类别：“%1”占用工作者 %2，因此“%3”要等待 %4，而其工作只需 %5。</translation>
    </message>
    <message>
        <source>cores</source>
        <translation>核心数</translation>
    </message>
    <message>
        <source>connections</source>
        <translation>连接数</translation>
    </message>
    <message>
        <source>Raise %1 to %2</source>
        <translation>把 %1 提高到 %2</translation>
    </message>
    <message>
        <source>%1, set %2 to %3</source>
        <translation>%1，%2 设为 %3</translation>
    </message>
    <message>
        <source>Overloaded, because workers slow each other: raise MAX_WORK to at least %1.</source>
        <translation>过载，因为工作者互相拖慢：请把 MAX_WORK 至少提高到 %1。</translation>
    </message>
    <message>
        <source>Workers are still starting: %1 of %2 are usable, and each takes %3. A higher minimum would have them ready next time.</source>
        <translation>工作者仍在启动：%1 个可用（最多 %2 个），每个需要 %3。提高最小值可使它们下次提前就绪。</translation>
    </message>
    <message>
        <source>Short of workers: the autoscaler has %1 of %2. It wants one for each %3 items queued or in work, and looks every %4.</source>
        <translation>工作者不足：自动伸缩器现有 %1 个（最多 %2 个）。它为每 %3 个排队或处理中的产品配备一个，每隔 %4 查看一次。</translation>
    </message>
    <message>
        <source>The producer works on the items that do not fit, %1 of the time, which delays all later ones; more consumers would free it.</source>
        <translation>生产者有 %1 的时间在自己处理放不下的产品，耽误了之后的所有产品；增加消费者可以使它解脱。</translation>
    </message>
    <message>
        <source>Starved by the edited scheme: fewer than MAX_WORK consumers work while items wait or are dropped. Step through shows why.</source>
        <translation>修改后的方案使消费者池挨饿：工作中的消费者少于 MAX_WORK，而产品在等待或被丢弃。“单步演示”会显示原因。</translation>
    </message>
    <message>
        <source>Items are going stale without queueing: %1 a second outlive the TTL, so shorten the work or allow more time.</source>
        <translation>产品没有排队也在失效：每秒有 %1 个超过 TTL，请缩短工作时间或放宽时限。</translation>
    </message>
    <message>
        <source>Lower MAX_WORK to %1</source>
        <translation>把 MAX_WORK 降到 %1</translation>
    </message>
    <message>
        <source>Raise the minimum to %1</source>
        <translation>把最小值提高到 %1</translation>
    </message>
    <message>
        <source>Restart with a pool that grows first</source>
        <translation>改用先扩容的池并重新开始</translation>
    </message>
    <message>
        <source>Start workers in parallel</source>
        <translation>并行启动工作者</translation>
    </message>
    <message>
        <source>Aim for %1 items per worker</source>
        <translation>目标改为每个工作者 %1 个产品</translation>
    </message>
    <message>
        <source>Set a retry budget of %1</source>
        <translation>设置 %1 的重试预算</translation>
    </message>
    <message>
        <source>Send open traffic instead</source>
        <translation>改为发送开环流量</translation>
    </message>
    <message>
        <source>Limit “%1” to %2 workers</source>
        <translation>把“%1”限制为 %2 个工作者</translation>
    </message>
    <message>
        <source>Serve “%1” last</source>
        <translation>最后处理“%1”</translation>
    </message>
    <message>
        <source>Restart with the article&apos;s scheme</source>
        <translation>用文章的方案重新开始</translation>
    </message>
    <message>
        <source>no permit is leaked</source>
        <translation>没有许可泄漏</translation>
    </message>
    <message>
        <source>no permit is duplicated</source>
        <translation>没有许可被重复产生</translation>
    </message>
    <message>
        <source>at most MAX_WORK consumers work</source>
        <translation>工作中的消费者不超过 MAX_WORK</translation>
    </message>
    <message>
        <source>every item that a consumer gets is served</source>
        <translation>消费者得到的每个产品都会被处理</translation>
    </message>
    <message>
        <source>The search stopped at its limit of %1 states, so it proves nothing that it did not find.</source>
        <translation>搜索在达到 %1 个状态的上限时停止，因此对未发现的情况不作任何证明。</translation>
    </message>
    <message>
        <source>The search covered %1 states, and did not continue beyond a duplicated permit.</source>
        <translation>搜索覆盖了 %1 个状态，遇到重复的许可后不再深入。</translation>
    </message>
    <message>
        <source>The bound of %1 consumers is exceeded.</source>
        <translation>超出了 %1 个消费者的上界。</translation>
    </message>
    <message>
        <source>More than MAX_WORK wait permits are taken.</source>
        <translation>被取走的等待许可多于 MAX_WORK。</translation>
    </message>
    <message>
        <source>Deadlock: no consumer can ever move again.</source>
        <translation>死锁：再也没有消费者能够移动。</translation>
    </message>
    <message>
        <source>A work permit lies idle, and nobody waits.</source>
        <translation>有工作许可闲置，却无人等待。</translation>
    </message>
    <message>
        <source>A permit has leaked: nobody holds it.</source>
        <translation>有许可泄漏：无人持有它。</translation>
    </message>
    <message>
        <source>A semaphore has more permits than its limit.</source>
        <translation>某个信号量的许可多于其上限。</translation>
    </message>
    <message>
        <source>More than MAX_WORK consumers are working.</source>
        <translation>工作中的消费者多于 MAX_WORK。</translation>
    </message>
    <message>
        <source>An item is left unserved.</source>
        <translation>有产品得不到处理。</translation>
    </message>
    <message>
        <source>the max-work of a class</source>
        <translation>某个类别的 max-work</translation>
    </message>
    <message>
        <source>Because of %1, the pool keeps up with at most %2 items/s, and the rate is %3.</source>
        <translation>受 %1 限制，池每秒最多能处理 %2 个，而速率为 %3。</translation>
    </message>
    <message>
        <source>Further workers would only wait for the %1 connections; find connections instead.</source>
        <translation>更多的工作者只会等待这 %1 个连接；请改为搜索 connections。</translation>
    </message>
    <message>
        <source>This pool grows past min-workers only while its buffer is full; find min-workers or buffer instead.</source>
        <translation>此池仅在缓冲区已满时才会超过 min-workers；请改为搜索 min-workers 或 buffer。</translation>
    </message>
    <message>
        <source>%1 is not met at any size, because some runs never recover.</source>
        <translation>任何规模都无法满足 %1，因为有些运行始终未恢复。</translation>
    </message>
    <message>
        <source>%1 with %2</source>
        <translation>%1 搭配 %2</translation>
    </message>
    <message>
        <source>No pair of %1 and %2 meets the targets.</source>
        <translation>%1 与 %2 的任何组合都不满足目标。</translation>
    </message>
    <message>
        <source>No pair of %1 and %2 was shown to meet the targets.</source>
        <translation>未能证实 %1 与 %2 的任何组合满足目标。</translation>
    </message>
    <message>
        <source>%1 is only an estimate.</source>
        <translation>%1 仅为估计值。</translation>
    </message>
    <message>
        <source>%1 is the cheapest pair that meets the targets.</source>
        <translation>%1 是满足目标且成本最低的组合。</translation>
    </message>
    <message>
        <source>%1 is the cheapest pair that is shown to meet the targets.</source>
        <translation>%1 是已证实满足目标且成本最低的组合。</translation>
    </message>
    <message>
        <source>Cost: %1 × %2 + %3 × %4.</source>
        <translation>成本：%1 × %2 + %3 × %4。</translation>
    </message>
    <message>
        <source>%1 and %2 cost %3</source>
        <translation>%1 与 %2 的成本为 %3</translation>
    </message>
    <message>
        <source>Of the pairs that meet the targets, %1.</source>
        <translation>在满足目标的组合中，%1。</translation>
    </message>
    <message>
        <source>%1 holds over all items, but the class %2 has %3. To size for that class, add the target %4.</source>
        <translation>%1 对全体成立，但类别 %2 的值为 %3。若要按该类别确定规模，请添加目标 %4。</translation>
    </message>
    <message>
        <source>No target limits the wait for a connection or the slowdown, which begin after a worker has taken the item. The latency includes them: %1, where the mean work alone is %2.</source>
        <translation>没有目标限制连接等待或减速，它们发生在工作者取走任务之后。延迟包含这两部分：%1，而平均工作时间本身为 %2。</translation>
    </message>
    <message>
        <source>More is not better: throughput peaks at %1 items/s with %2 workers, and falls past that.</source>
        <translation>并非越多越好：吞吐量在 %2 个工作者时达到每秒 %1 个的峰值，之后下降。</translation>
    </message>
    <message>
        <source>The figures are those of the pool once it has grown. From min-workers it grows only when the buffer is full, with a backlog of %1 of arrivals; this recurs after each restart or idle period.</source>
        <translation>这些指标对应扩容之后的池。池仅在缓冲区已满时才从 min-workers 扩容，此时积压相当于 %1 的到达量；每次重启或空闲之后都会重演。</translation>
    </message>
    <message>
        <source>The figures are those of the pool once it has grown, which takes up to about %1. To size for a cold start or a spike, give a timeline.</source>
        <translation>这些指标对应扩容之后的池，扩容最多约需 %1。若要针对冷启动或流量尖峰确定规模，请提供时间线。</translation>
    </message>
    <message>
        <source>Less traffic can fail the targets, because this pool grows only once it has a backlog. Sweep %1 to check.</source>
        <translation>更小的流量也可能不满足目标，因为此池在出现积压后才会扩容。请扫描 %1 加以确认。</translation>
    </message>
    <message>
        <source>The clients of a closed loop slow down with the pool, so the answer does not hold for open traffic at the same rate.</source>
        <translation>闭环客户端会随池一起变慢，因此该答案不适用于相同速率的开环流量。</translation>
    </message>
    <message>
        <source>Metastable: started from a full buffer, this pool does not recover, because its throughput falls as more items progress.</source>
        <translation>亚稳态：从满缓冲区启动时，吞吐量随并发数增加而下降，池无法恢复。</translation>
    </message>
    <message>
        <source>A MAX_WORK of %1 keeps up even when it is saturated.</source>
        <translation>MAX_WORK 为 %1 时，即使饱和也能跟上流量。</translation>
    </message>
    <message>
        <source>A maximum or a recovery time is the greatest of all replications; about one further run in %1 would exceed it.</source>
        <translation>最大值和恢复时间取所有重复运行中的最大者；此后大约每 %1 次运行会有一次超过它。</translation>
    </message>
    <message>
        <source>The pool can stay at %1 workers for over an hour, so its delays are at least those of a fixed pool of that size.</source>
        <translation>池可能在 %1 个工作者的规模上停留一小时以上，因此其等待和延迟至少按同等规模的固定池计。</translation>
    </message>
    <message>
        <source>The other values of %1 are shown at %2.</source>
        <translation>%1 的其他取值均在 %2 下给出。</translation>
    </message>
    <message>
        <source>Configuration for %1:</source>
        <translation>%1 的配置：</translation>
    </message>
    <message>
        <source>unlimited</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Recovery time</source>
        <translation>恢复时间</translation>
    </message>
    <message>
        <source>Maximum wait</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>Maximum buffer depth</source>
        <translation>最大缓冲区深度</translation>
    </message>
    <message>
        <source>Mean workers</source>
        <translation>平均工作者数</translation>
    </message>
    <message>
        <source>Worker-hours</source>
        <translation>工作者小时数</translation>
    </message>
    <message>
        <source>Loss of the worst class</source>
        <translation>最差类别的损失率</translation>
    </message>
    <message>
        <source>%1 is not a metric of a class; those are %2</source>
        <translation>%1 不是类别的指标；类别的指标有 %2</translation>
    </message>
    <message>
        <source>usable</source>
        <translation>可用</translation>
    </message>
    <message>
        <source>starting</source>
        <translation>启动中</translation>
    </message>
    <message>
        <source>in use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>waiters</source>
        <translation>等待者</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Wait: p99, and means of the first %1 classes</source>
        <translation>等待：p99 及前 %1 个类别的均值</translation>
    </message>
    <message>
        <source>Wait: p99, and the mean of each class</source>
        <translation>等待：p99 及各类别的均值</translation>
    </message>
    <message>
        <source>Workers</source>
        <translation>工作者</translation>
    </message>
    <message>
        <source>slowdown</source>
        <translation>减速倍数</translation>
    </message>
    <message>
        <source>Class, over the whole run</source>
        <translation>类别（整次运行）</translation>
    </message>
    <message>
        <source>%1: which %2 meet the targets at the least cost?</source>
        <translation>%1：%2 取何值能以最低成本满足目标？</translation>
    </message>
    <message>
        <source>A closed loop throttles itself, so the remedies are compared under open traffic of P = %1 items/s.</source>
        <translation>闭环会自行限流，因此在 P = %1 个/秒的开环流量下比较各对策。</translation>
    </message>
    <message>
        <source>What to compare</source>
        <translation>比较内容</translation>
    </message>
    <message>
        <source>Five pools on the same items</source>
        <translation>五种池处理同一批产品</translation>
    </message>
    <message>
        <source>A slow class and its cures</source>
        <translation>慢类别及其解法</translation>
    </message>
    <message>
        <source>Mean wait of “%1”</source>
        <translation>“%1”的平均等待</translation>
    </message>
    <message>
        <source>Mean threads</source>
        <translation>平均线程数</translation>
    </message>
    <message>
        <source>waiting for a connection</source>
        <translation>等待连接</translation>
    </message>
    <message>
        <source>The first %1 workers</source>
        <translation>前 %1 个工作者</translation>
    </message>
    <message>
        <source>Workers, one to a lane</source>
        <translation>工作者，每个一条泳道</translation>
    </message>
    <message>
        <source>works %1 of the time</source>
        <translation>%1 的时间在工作</translation>
    </message>
    <message>
        <source>%1 stalled, %2 idle</source>
        <translation>%1 个停顿，%2 个空闲</translation>
    </message>
    <message>
        <source>%1 working, %2 idle</source>
        <translation>%1 个工作，%2 个空闲</translation>
    </message>
    <message>
        <source>%1, %2 starting</source>
        <translation>%1，%2 个启动中</translation>
    </message>
    <message>
        <source>Connections: %1 of %2</source>
        <translation>连接：%1 / %2</translation>
    </message>
    <message>
        <source>%1 waiting for one</source>
        <translation>%1 个在等待连接</translation>
    </message>
    <message>
        <source>slowdown %1×</source>
        <translation>减速 %1×</translation>
    </message>
    <message>
        <source>Workers: %1 of %2</source>
        <translation>工作者：%1 / %2</translation>
    </message>
    <message>
        <source>Clients: %1</source>
        <translation>客户端：%1</translation>
    </message>
    <message>
        <source>Cost ratio</source>
        <translation>成本比</translation>
    </message>
    <message>
        <source>The cost of one unit of the second parameter, where one of the first costs 1.</source>
        <translation>以第一个参数的单位成本为 1 时，第二个参数的单位成本。</translation>
    </message>
    <message>
        <source>All classes</source>
        <translation>所有类别</translation>
    </message>
    <message>
        <source>Class of target %1</source>
        <translation>目标 %1 的类别</translation>
    </message>
    <message>
        <source>Load %1 steps</source>
        <translation>载入 %1 步</translation>
    </message>
    <message>
        <source>Exercise</source>
        <translation>练习</translation>
    </message>
    <message>
        <source>An exercise sets the scheme, MAX_WAIT and MAX_WORK. Undo restores them.</source>
        <translation>练习会设置方案、MAX_WAIT 和 MAX_WORK。撤销即可恢复。</translation>
    </message>
    <message>
        <source>Solved: this schedule reaches the violation.</source>
        <translation>已完成：这一调度到达了违例状态。</translation>
    </message>
    <message>
        <source>Solved: every property holds in every interleaving.</source>
        <translation>已完成：每条性质在所有交错下都成立。</translation>
    </message>
    <message>
        <source>The scheme or the limits differ from the exercise&apos;s. Select it again to restore them.</source>
        <translation>方案或上限与练习不符。再次选择该练习即可恢复。</translation>
    </message>
    <message>
        <source>Edit as te&amp;xt</source>
        <translation>以文本编辑(&amp;X)</translation>
    </message>
    <message>
        <source>The article&apos;s</source>
        <translation>文章的方案</translation>
    </message>
    <message>
        <source>Repaired</source>
        <translation>修复后的方案</translation>
    </message>
    <message>
        <source>The scheme as text</source>
        <translation>方案的文本</translation>
    </message>
    <message>
        <source>wait and work each have acquire(), tryAcquire() and release(). The other statements are beginWait() and processItem(). Indent a block under if, else or atomic; # starts a comment.</source>
        <translation>wait 和 work 都有 acquire()、tryAcquire() 和 release()。其他语句是 beginWait() 和 processItem()。代码块缩进在 if、else 或 atomic 之下；# 开始注释。</translation>
    </message>
    <message>
        <source>Untick or drag a line.</source>
        <translation>可取消勾选或拖动某一行。</translation>
    </message>
    <message>
        <source>%1. The previous scheme stays in use.</source>
        <translation>%1。仍使用之前的方案。</translation>
    </message>
    <message>
        <source>Edited</source>
        <translation>修改后的方案</translation>
    </message>
    <message>
        <source>finishes work</source>
        <translation>完成工作</translation>
    </message>
    <message>
        <source>%1 fails</source>
        <translation>%1 失败</translation>
    </message>
    <message>
        <source>Consumer %1</source>
        <translation>消费者 %1</translation>
    </message>
    <message>
        <source>Sequence diagram</source>
        <translation>时序图</translation>
    </message>
    <message>
        <source>Properties</source>
        <translation>性质</translation>
    </message>
    <message>
        <source>A sequence of %1 steps, with MAX_WAIT %2 and MAX_WORK %3</source>
        <translation>%1 步的序列，MAX_WAIT 为 %2，MAX_WORK 为 %3</translation>
    </message>
    <message>
        <source>Consumer %1 is blocked until a permit is free.</source>
        <translation>消费者 %1 被阻塞，直到有空闲的许可。</translation>
    </message>
    <message>
        <source>Play or Forward follows the %1 recorded steps.</source>
        <translation>“播放”或“前进”会沿着记录的 %1 步执行。</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>a number above 0</source>
        <translation>大于 0 的数</translation>
    </message>
    <message>
        <source>a time such as 100ms or exp:20ms</source>
        <translation>时间，例如 100ms 或 exp:20ms</translation>
    </message>
    <message>
        <source>default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>优先级</translation>
    </message>
    <message>
        <source>a whole number from -1,000 to 1,000; a higher one is served first</source>
        <translation>-1,000 到 1,000 的整数；数值高者优先</translation>
    </message>
    <message>
        <source>Bulkhead</source>
        <translation>舱壁</translation>
    </message>
    <message>
        <source>the most items of the class in work at once, or unlimited</source>
        <translation>该类别同时处理的最大数量，或 unlimited</translation>
    </message>
    <message>
        <source>Add a class</source>
        <translation>添加类别</translation>
    </message>
    <message>
        <source>%1 of class %2</source>
        <translation>类别 %2 的%1</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>%1 is not valid as the name of a class</source>
        <translation>%1 不能用作类别名称</translation>
    </message>
    <message>
        <source>another class has the name %1</source>
        <translation>已有类别名为 %1</translation>
    </message>
    <message>
        <source>Clients</source>
        <translation>客户端</translation>
    </message>
    <message>
        <source>How many clients each send a request, wait for its outcome, and then think.</source>
        <translation>客户端的数量；每个客户端发送请求、等待结果，然后思考。</translation>
    </message>
    <message>
        <source>(%1 apply)</source>
        <translation>（生效 %1）</translation>
    </message>
    <message>
        <source>its durations include queueing, but it does not determine the size of the pool that wrote it; set --recorded-workers to the size that was configured, or to unlimited to replay durations as logged</source>
        <translation>其耗时包含排队时间，但无法据此确定写入该日志的池的大小；请将 --recorded-workers 设为当时配置的大小，或设为 unlimited 以按日志原样回放耗时</translation>
    </message>
    <message>
        <source>But the log shows queueing for a pool of %1.</source>
        <translation>但日志显示的排队对应大小为 %1 的池。</translation>
    </message>
    <message>
        <source>P/C is %1 but %2 is only %3.</source>
        <translation>P/C 为 %1，但 %2 只有 %3。</translation>
    </message>
    <message>
        <source>Class %1 queues behind its own max-work of %2, whatever the size of the pool.</source>
        <translation>无论池多大，类别 %1 都会因其自身的 max-work（%2）而排队。</translation>
    </message>
    <message>
        <source>%1 cannot be below the minimum number of workers, so a smaller pool needs a lower minimum.</source>
        <translation>%1 不能低于最少工作者数，更小的池需要先降低最小值。</translation>
    </message>
    <message>
        <source>A replay with %1 workers reproduces the logged latency, but so would other sizes. Every answer depends on that being the size that was configured.</source>
        <translation>用 %1 个工作者回放可重现日志中的延迟，但其他大小同样可以。所有答案都以它确为当时配置的大小为前提。</translation>
    </message>
    <message>
        <source>The model fits this log: a replay with %1 workers reproduces the logged latency.</source>
        <translation>模型与此日志相符：以 %1 个工作者回放可重现日志中的延迟。</translation>
    </message>
    <message>
        <source>The model does not fit this log with %1 workers, so a size is only an estimate.</source>
        <translation>在 %1 个工作者下模型与此日志不符，因此规模只是估计值。</translation>
    </message>
    <message>
        <source>Slowdown of work</source>
        <translation>工作的减速倍数</translation>
    </message>
    <message>
        <source>The buffer never overflows here, so dropping and throttling do not differ.</source>
        <translation>这里缓冲区从不溢出，因此丢弃与限流没有区别。</translation>
    </message>
    <message>
        <source>Working consumers as a share of the maximum pool size.</source>
        <translation>工作中的消费者占池大小上限的比例。</translation>
    </message>
    <message>
        <source>This is the two-semaphore scheme, not the selected pool. An edit or an exercise switches the run to it.</source>
        <translation>这里是双信号量方案，而不是所选的池。编辑方案或开始练习会将运行切换到该方案。</translation>
    </message>
    <message>
        <source>At most %1 queued, %2 worker-hours</source>
        <translation>最多排队 %1 个，%2 工作者小时</translation>
    </message>
</context>
</TS>
