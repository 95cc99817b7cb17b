<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Presets</name>
    <message>
        <source>The original demo</source>
        <translation>原文的演示程序</translation>
    </message>
    <message>
        <source>The article's own program: an endless supply, a slow fetch and six work permits. Only about 2.5 consumers work, because a single waiting consumer cannot fetch fast enough. Raise MAX_WAIT to 3 and watch the pool fill.</source>
        <translation>原文自带的程序：供应无限，获取缓慢，共六个工作许可。只有约 2.5 个消费者在工作，因为单个等待者获取得不够快。把 MAX_WAIT 提高到 3，看池如何被填满。</translation>
    </message>
    <message>
        <source>The buffer overflows</source>
        <translation>缓冲区溢出</translation>
    </message>
    <message>
        <source>The producer makes 32 items a second and six consumers finish 24. Watch the buffer fill, after which a quarter of all items are dropped. Try a larger buffer: the same share is lost, only later.</source>
        <translation>生产者每秒生产 32 个产品，六个消费者每秒只能处理 24 个。观察缓冲区被填满，此后四分之一的产品被丢弃。试试更大的缓冲区：损失的比例不变，只是来得晚些。</translation>
    </message>
    <message>
        <source>Remedy 1: drop</source>
        <translation>对策 1：丢弃</translation>
    </message>
    <message>
        <source>The same overload, with a short buffer that drops its oldest item. Little more is lost than before, and the items that are served wait a fraction as long. Lengthen the buffer and watch the wait grow.</source>
        <translation>同样的过载，但缓冲区很短，并丢弃最旧的产品。损失只比之前略多，而得到处理的产品等待时间大幅缩短。加长缓冲区，观察等待如何增长。</translation>
    </message>
    <message>
        <source>Remedy 2: throttle</source>
        <translation>对策 2：限流</translation>
    </message>
    <message>
        <source>The same overload, but a full buffer holds the producer back. Nothing is lost, and the producer slows to the 24 items a second that the pool can finish. Raise P and see that nothing gets faster.</source>
        <translation>同样的过载，但缓冲区已满时会抑制生产者。没有任何损失，生产者降到池能处理的每秒 24 个。提高 P，会发现一切都没有变快。</translation>
    </message>
    <message>
        <source>Remedy 3: more consumers</source>
        <translation>对策 3：增加消费者</translation>
    </message>
    <message>
        <source>The same overload, until MAX_WORK rises to 12 at 15 s. Watch the buffer drain and the losses stop. Then try 8, which is exactly P/C: random peaks still overflow the buffer.</source>
        <translation>同样的过载，直到第 15 秒 MAX_WORK 提高到 12。观察缓冲区排空、损失停止。再试试恰好等于 P/C 的 8：随机高峰仍会使缓冲区溢出。</translation>
    </message>
    <message>
        <source>Items go stale</source>
        <translation>产品失效</translation>
    </message>
    <message>
        <source>A long buffer drops nothing, but items live only two seconds. Watch the wait climb to the TTL, after which most items expire or finish late. Under More settings, take the newest first: goodput more than doubles.</source>
        <translation>很长的缓冲区不会丢弃产品，但产品只能存活两秒。观察等待时间升到 TTL，此后大多数产品过期或迟到。在“更多设置”中改为最新优先：有效吞吐量会增加一倍以上。</translation>
    </message>
    <message>
        <source>Slow polls: MAX_WAIT is the limit</source>
        <translation>轮询缓慢：瓶颈是 MAX_WAIT</translation>
    </message>
    <message>
        <source>Each fetch takes 100 ms, so one waiting consumer brings in only 10 of the 20 items a second. Watch the buffer overflow while most of the pool is idle. At 20 s MAX_WAIT rises to 4 and the pool keeps up.</source>
        <translation>每次获取需要 100 毫秒，因此每秒 20 个产品中，一个等待者只能取得 10 个。观察池大部分空闲而缓冲区却在溢出。第 20 秒 MAX_WAIT 提高到 4，池便跟得上了。</translation>
    </message>
    <message>
        <source>Blocked consumers beyond the claimed bound</source>
        <translation>阻塞的消费者超出声称的上界</translation>
    </message>
    <message>
        <source>With MAX_WAIT 3 and MAX_WORK 2 the article allows three consumers to hold items. Watch for two working and two blocked, which makes four. Open Step through and check all states to see the shortest way there.</source>
        <translation>MAX_WAIT 为 3、MAX_WORK 为 2 时，原文认为最多有三个消费者持有产品。留意两个工作、两个阻塞的时刻，合计是四个。打开“单步演示”并检查所有状态，可看到最短的到达路径。</translation>
    </message>
    <message>
        <source>A stall and its backlog</source>
        <translation>停顿及其积压</translation>
    </message>
    <message>
        <source>At 10 s all work stands still for five seconds, and about 80 items queue up. Watch the backlog outlast the stall, since only spare capacity can clear it. Double MAX_WORK and reset: it clears in less than half the time.</source>
        <translation>第 10 秒所有工作停顿五秒，约 80 个产品排起长队。观察积压比停顿持续得更久，因为只有富余的处理能力才能清除它。把 MAX_WORK 加倍后重置：清除所需时间不到一半。</translation>
    </message>
    <message>
        <source>A retry storm that outlives its cause</source>
        <translation>比起因更持久的重试风暴</translation>
    </message>
    <message>
        <source>A burst from 10 s to 20 s makes clients time out and retry. Watch goodput stay at zero long after it, while the pool works flat out on items that nobody wants any more. Under More settings, set Retries to 0 to end it.</source>
        <translation>第 10 至 20 秒的突发流量使客户端超时并重试。观察突发过后很久有效吞吐量仍为零，而池在全力处理已无人需要的产品。在“更多设置”中把重试次数设为 0 即可结束风暴。</translation>
    </message>
    <message>
        <source>Retry storm, cure 1: newest first</source>
        <translation>重试风暴，解法 1：最新优先</translation>
    </message>
    <message>
        <source>The same burst and the same retries, but consumers take the newest item. Fresh requests succeed at once, so retries die out and goodput returns to 8 a second. Switch back to oldest first and reset to compare.</source>
        <translation>同样的突发和重试，但消费者优先取最新的产品。新请求立即成功，重试逐渐消失，有效吞吐量回到每秒 8 个。改回最旧优先并重置，加以比较。</translation>
    </message>
    <message>
        <source>Retry storm, cure 2: a short buffer</source>
        <translation>重试风暴，解法 2：短缓冲区</translation>
    </message>
    <message>
        <source>The same burst and the same retries, but only 8 items can queue. None waits long enough to go stale, so no work is wasted and goodput returns to 8 a second. Lengthen the buffer and reset until the storm is back.</source>
        <translation>同样的突发和重试，但最多只有 8 个产品排队。没有产品会等到失效，因此没有白做的工作，有效吞吐量回到每秒 8 个。加长缓冲区并重置，直到风暴重现。</translation>
    </message>
    <message>
        <source>Retry storm, cure 3: a retry budget</source>
        <translation>重试风暴，解法 3：重试预算</translation>
    </message>
    <message>
        <source>The same burst, but retries may add only 10% to the traffic. The backlog now drains, and by 50 s goodput is back at 8 a second. Turn the retry budget off and reset to compare.</source>
        <translation>同样的突发，但重试最多只能使流量增加 10%。积压得以排空，到第 50 秒有效吞吐量已回到每秒 8 个。关闭重试预算并重置，加以比较。</translation>
    </message>
    <message>
        <source>The executor that never grows</source>
        <translation>永不扩容的线程池</translation>
    </message>
    <message>
        <source>A ThreadPoolExecutor with 16 core threads and a maximum of 256 adds a thread only when its queue of 1,000 is full. Watch items wait while the pool stays at 16. Raise corePoolSize to 20 and the wait all but vanishes.</source>
        <translation>核心线程 16 个、最多 256 个的 ThreadPoolExecutor，只在长度为 1,000 的队列排满时才增加线程。观察产品在等待，而池始终停在 16。把 corePoolSize 提高到 20，等待几乎消失。</translation>
    </message>
    <message>
        <source>A cold connection pool in a spike</source>
        <translation>突发流量下的冷连接池</translation>
    </message>
    <message>
        <source>The workers here are database connections: two are kept open, and others open one at a time in 500 ms each. Watch the spike at 10 s queue for seconds, although 40 would be plenty. Raise minimumIdle to 40 and reset.</source>
        <translation>这里的工作者是数据库连接：平时保持两个，其余的逐个建立，每个需要 500 毫秒。观察第 10 秒的突发流量排队数秒，尽管 40 个连接绰绰有余。把 minimumIdle 提高到 40 后重置。</translation>
    </message>
    <message>
        <source>An autoscaler that arrives too late</source>
        <translation>来得太迟的自动伸缩</translation>
    </message>
    <message>
        <source>Traffic is five times as high from 20 s to 60 s, but the autoscaler looks every 15 s and a worker takes 30 s to start. Watch the first new workers arrive as the spike ends, and then stay idle for minutes. Raise minReplicas to 20 and reset.</source>
        <translation>第 20 至 60 秒流量升至五倍，但自动伸缩器每 15 秒才查看一次，工作者启动还需要 30 秒。观察第一批新工作者在高峰结束时才就绪，随后空闲数分钟。把 minReplicas 提高到 20 后重置。</translation>
    </message>
    <message>
        <source>More threads make it slower</source>
        <translation>线程越多反而越慢</translation>
    </message>
    <message>
        <source>The workers contend for shared data, so each one slows all the others. With 22 they finish 86 items a second. At 20 s MAX_WORK rises to 64: watch goodput fall to 58.</source>
        <translation>工作者争用共享数据，因此每一个都会拖慢其余所有工作者。22 个时每秒完成 86 个产品。第 20 秒 MAX_WORK 提高到 64：观察有效吞吐量降到 58。</translation>
    </message>
    <message>
        <source>Threads or connections?</source>
        <translation>加线程还是加连接？</translation>
    </message>
    <message>
        <source>Sixteen workers share ten connections, which serve 100 of the 120 items a second. At 15 s the workers double, and the new ones only wait. At 30 s there are 16 connections and the pool keeps up.</source>
        <translation>十六个工作者共用十个连接，每秒 120 个产品中只能处理 100 个。第 15 秒工作者加倍，新增的只是在等待。第 30 秒连接增加到 16 个，池便跟得上了。</translation>
    </message>
    <message>
        <source>A slow endpoint starves the rest</source>
        <translation>慢接口饿死其他请求</translation>
    </message>
    <message>
        <source>One request in ten is a report of 1.6 s, and the others are pages of 20 ms. Watch reports take all eight workers, so that pages wait as long as reports do. Compare shows both cures side by side.</source>
        <translation>十个请求中有一个是耗时 1.6 秒的报表（report），其余是 20 毫秒的页面（page）。观察报表占满全部八个工作者，使页面等得和报表一样久。“比较”视图可并排显示两种解法。</translation>
    </message>
    <message>
        <source>Slow endpoint, cure 1: priority</source>
        <translation>慢接口，解法 1：优先级</translation>
    </message>
    <message>
        <source>The same traffic, but pages are served first. They now wait a fraction as long, though still for a worker to finish, since work is never interrupted. Reports hardly notice.</source>
        <translation>同样的流量，但页面优先处理。页面的等待大幅缩短，不过仍要等某个工作者完成，因为工作从不被打断。报表几乎不受影响。</translation>
    </message>
    <message>
        <source>Slow endpoint, cure 2: a bulkhead</source>
        <translation>慢接口，解法 2：舱壁</translation>
    </message>
    <message>
        <source>The same traffic, but reports may hold only seven of the eight workers. Pages always have one, and wait less still than with priority. Reports pay for it with a longer wait.</source>
        <translation>同样的流量，但报表最多只能占用八个工作者中的七个。页面总有一个可用，等待比用优先级时更短。代价是报表等得更久。</translation>
    </message>
    <message>
        <source>A closed-loop load test hides an overload</source>
        <translation>闭环压测掩盖过载</translation>
    </message>
    <message>
        <source>Forty test clients each wait for their reply, so they slow down to the 24 items a second that the pool can finish, and nothing is lost. At 30 s real users send the 32 a second that the test intended. Watch a quarter be dropped.</source>
        <translation>四十个测试客户端各自等待响应，因此放慢到池能处理的每秒 24 个，没有任何损失。第 30 秒起，真实用户按压测原定的每秒 32 个发送请求。观察四分之一被丢弃。</translation>
    </message>
</context>
</TS>
