#include "core/io/trace/TraceFormat.h"

namespace poolscope::trace {
namespace {

// Each comment gives the source for what the timestamp marks. "Inferred" means that the record contains the
// duration and no start time, so it was written on completion.
// clang-format off
std::vector<TraceFormat> createTraceFormats()
{
    using enum TraceSyntax;
    using enum TimestampPosition;
    constexpr std::string_view transactionMessage = "Number of samples in transaction*";
    const std::vector<CellCondition> postgresqlSteps{
        {"statement", "parse *"}, {"statement", "bind *"}, {"statement", "plan:*"}};
    const QStringList nginxTimes{"msec", "time_iso8601", "time_local", "time", "timestamp"};
    return {
        // jmeter.properties: sampleresult.timestamp.start=true.
        {.name = "JMeter CSV", .requiredColumns = {"timeStamp", "elapsed", "label"},
         .timeColumns = {"timeStamp"}, .durationColumns = {"elapsed"}, .durationUnit = 1ms,
         .excludeIf = {{"responseMessage", transactionMessage}},
         .rejectedIf = {{"responseCode", "*ConnectException"}}, .hasSubSamples = true,
         .sample = "timeStamp,elapsed,label,responseCode,responseMessage,threadName\n"
                   "1700000000100,300,Home,200,OK,Users 1-1\n"
                   "1700000000150,20,Home-1,200,OK,Users 1-2\n"
                   "1700000000100,100,Home-0,302,Found,Users 1-1\n"
                   "1700000000200,200,Home-1,200,OK,Users 1-1\n"
                   "1700000001000,70,Pay,200,\"Number of samples in transaction : 1, failing : 0\",Users 1-1\n"
                   "1700000001000,70,Pay-0,200,OK,Users 1-1\n"
                   "1700000002000,1,Pay,Non HTTP response code: java.net.ConnectException,refused,Users 1-1\n",
         .expected = "0s+300ms 50ms+20ms 900ms+70ms 1.9s+rejected"},
        {.name = "JMeter CSV without a header", .firstLineExpression = R"(^\d{13},\d+,.*,(true|false)(,|$))",
         .impliedHeader = {"timeStamp", "elapsed", "label", "responseCode", "responseMessage", "threadName",
                           "dataType", "success"},
         .timeColumns = {"timeStamp"}, .durationColumns = {"elapsed"}, .durationUnit = 1ms,
         .excludeIf = {{"responseMessage", transactionMessage}},
         .rejectedIf = {{"responseCode", "*ConnectException"}}, .hasSubSamples = true,
         .sample = "1700000000100,300,Home,200,OK,Users 1-1,text,true,512,9\n"
                   "1700000000600,2,Home,429,Too Many Requests,Users 1-1,text,false,64,2\n",
         .expected = "0s+300ms 500ms+rejected"},
        {.name = "JMeter XML", .syntax = Xml, .requiredColumns = {"ts", "t"},
         .timeColumns = {"ts"}, .durationColumns = {"t"}, .durationUnit = 1ms,
         .excludeIf = {{"rm", transactionMessage}}, .rejectedIf = {{"rc", "*ConnectException"}},
         .statusColumn = "rc",
         .sample = R"(<?xml version="1.0"?><testResults version="1.2">)" "\n"
                   R"(<httpSample t="300" ts="1700000000100" lb="Home" rc="200" rm="OK">)" "\n"
                   R"(  <httpSample t="100" ts="1700000000100" lb="Home-0" rc="302" rm="Found"/>)" "\n"
                   R"(  <responseData class="java.lang.String">a &lt; b</responseData></httpSample>)" "\n"
                   R"(<sample t="70" ts="1700000001000" lb="Pay" rc="200" rm="Number of samples in transaction : 1">)"
                   R"(<httpSample t="60" ts="1700000001005" lb="Card" rc="200" rm="OK"/></sample></testResults>)",
         .expected = "0s+300ms 905ms+60ms"},

        // k6's HTTP tracer emits http_req_duration with the time Trail.EndTime.
        {.name = "k6 CSV", .requiredColumns = {"metric_name", "timestamp", "metric_value"},
         .timeColumns = {"timestamp"}, .timestampPosition = End,
         .durationColumns = {"metric_value"}, .durationUnit = 1ms,
         .includeIf = {{"metric_name", "http_req_duration"}}, .rejectedIf = {{"error", "*connection refused*"}},
         .sample = "metric_name,timestamp,metric_value,status\nvus,1700000000,9,\n"
                   "http_req_duration,1700000001,250.5,200\nhttp_req_duration,1700000003,750.5,200\n",
         .expected = "0s+250.5ms 1.5s+750.5ms"},
        {.name = "k6 JSON", .syntax = Json, .requiredColumns = {"metric", "data.time", "data.value"},
         .timeColumns = {"data.time"}, .timestampPosition = End,
         .durationColumns = {"data.value"}, .durationUnit = 1ms,
         .includeIf = {{"metric", "http_req_duration"}, {"type", "Point"}},
         .rejectedIf = {{"data.tags.error", "*connection refused*"}}, .statusColumn = "data.tags.status",
         .sample = R"({"type":"Metric","data":{"name":"http_req_duration"},"metric":"http_req_duration"})" "\n"
                   R"({"metric":"http_reqs","type":"Point","data":{"time":"2024-05-01T10:00:00.5Z","value":1}})" "\n"
                   R"({"metric":"http_req_duration","type":"Point","data":{"time":"2024-05-01T10:00:00.5Z","value":100}})" "\n"
                   R"({"metric":"http_req_duration","type":"Point","data":{"time":"2024-05-01T10:00:02.5Z","value":2000}})",
         .expected = "0s+100ms 100ms+2s"},

        // Each row has both its start and its end.
        {.name = "Gatling log", .syntax = Pattern,
         .pattern = "REQUEST\t$group\t$name\t$time\t$end\t$result\t$message", .requestMarker = "REQUEST\t",
         .timeColumns = {"time"}, .endColumn = "end",
         .rejectedIf = {{"message", "*ConnectException*"}, {"message", "*found 429"}, {"message", "*found 503"}},
         .sample = "RUN\tShop\tshop\t1700000000000\t \t3.9.5\nUSER\tUsers\tSTART\t1700000000050\n"
                   "REQUEST\t\tHome\t1700000000100\t1700000000400\tOK\t \n"
                   "REQUEST\t\tPay\t1700000000600\t1700000000602\tKO\tstatus.find.is(200), but actually found 503\n",
         .expected = "0s+300ms 500ms+rejected"},
        {.name = "Gatling log with user IDs", .syntax = Pattern,
         .pattern = "REQUEST\t$user\t$group\t$name\t$time\t$end\t$result\t$message", .requestMarker = "REQUEST\t",
         .timeColumns = {"time"}, .endColumn = "end",
         .rejectedIf = {{"message", "*ConnectException*"}, {"message", "*found 429"}, {"message", "*found 503"}},
         .sample = "REQUEST\t1\t\tHome\t1700000000100\t1700000000400\tOK\t \n"
                   "REQUEST\t2\tCheckout\tPay\t1700000000600\t1700000000640\tOK\t \n",
         .expected = "0s+300ms 500ms+40ms"},

        // vegeta's attacker sets Latency to the time since Timestamp.
        {.name = "vegeta JSON", .syntax = Json, .requiredColumns = {"timestamp", "latency", "code", "bytes_in"},
         .timeColumns = {"timestamp"}, .durationColumns = {"latency"}, .durationUnit = 1ns,
         .rejectedIf = {{"error", "*connection refused*"}}, .statusColumn = "code",
         .sample = R"({"code":200,"timestamp":"2024-05-01T10:00:00.1Z","latency":300000000,"bytes_in":5,"error":""})" "\n"
                   R"({"code":0,"timestamp":"2024-05-01T10:00:00.6Z","latency":9000,"bytes_in":0,"error":"connect: connection refused"})",
         .expected = "0s+300ms 500ms+rejected"},
        {.name = "vegeta CSV", .firstLineExpression = R"(^\d{19},\d{1,3},\d+,\d+,\d+,)",
         .impliedHeader = {"timestamp", "code", "latency", "bytes_out", "bytes_in", "error"},
         .timeColumns = {"timestamp"}, .durationColumns = {"latency"}, .durationUnit = 1ns,
         .rejectedIf = {{"error", "*connection refused*"}}, .statusColumn = "code",
         .sample = "1700000000100000000,200,300000000,0,5,,,,0\n1700000000600000000,200,40000000,0,5,,,,1\n",
         .expected = "0s+300ms 500ms+40ms"},

        // ab.c writes each request's starttime.
        {.name = "ab gnuplot file", .requiredColumns = {"starttime", "seconds", "ttime"},
         .timeColumns = {"seconds"}, .durationColumns = {"ttime"}, .durationUnit = 1ms,
         .sample = "starttime\tseconds\tctime\tdtime\tttime\twait\n"
                   "Tue Nov 14 22:13:22 2023\t1700000002\t1\t39\t40\t30\n"
                   "Tue Nov 14 22:13:20 2023\t1700000000\t1\t299\t300\t290\n",
         .expected = "0s+300ms 2s+40ms"},

        // caddyhttp/server.go defers logRequest until the handlers have returned.
        {.name = "Caddy JSON", .syntax = Json, .requiredColumns = {"ts", "logger", "duration", "request.method"},
         .timeColumns = {"ts"}, .timestampPosition = End, .durationColumns = {"duration"}, .durationUnit = 1s,
         .includeIf = {{"logger", "http.log.access*"}},
         .sample = R"(web-1  | {"ts":1700000000.1,"logger":"tls","msg":"cleaning storage"})" "\n"
                   "db-1   | ready to accept connections\n"
                   R"(web-1  | {"ts":1700000000.5,"logger":"http.log.access.log0","request":{"method":"GET"},"duration":0.25,"status":200})" "\n"
                   R"(web-1  | {"ts":1700000001.5,"logger":"http.log.access.log0","request":{"method":"GET"},"duration":5e-1,"status":200})",
         .expected = "0s+250ms 750ms+500ms"},

        // accesslog/logger_formatters.go writes StartUTC in the text layout too.
        {.name = "Traefik JSON", .syntax = Json, .requiredColumns = {"StartUTC", "Duration"},
         .timeColumns = {"StartUTC"}, .durationColumns = {"OriginDuration", "Duration"}, .durationUnit = 1ns,
         .includeIf = {{"StartUTC", "2*"}}, .statusColumn = "DownstreamStatus",
         .sample = R"({"level":"info","msg":"Configuration loaded","time":"2024-05-01T10:00:00Z"})" "\n"
                   R"({"DownstreamStatus":200,"Duration":301000000,"OriginDuration":300000000,"StartUTC":"2024-05-01T10:00:00.1Z"})" "\n"
                   R"({"DownstreamStatus":404,"Duration":2000000,"StartUTC":"2024-05-01T10:00:00.6Z"})",
         .expected = "0s+300ms 500ms+2ms"},
        {.name = "Traefik log", .syntax = Pattern,
         .pattern = R"($client [$time] "$request" $status $bytes "$referer" "$user_agent" $count "$router" "$server" ${duration}ms)",
         .requestMarker = "] \"", .timeColumns = {"time"}, .durationColumns = {"duration"}, .durationUnit = 1ms,
         .sample = R"(::1 - - [01/May/2024:10:00:00 +0000] "GET / HTTP/2.0" 200 5 "-" "-" 1 "web@file" "http://app" 300ms)" "\n"
                   R"(::1 - - [01/May/2024:10:00:02 +0000] "GET / HTTP/2.0" 200 5 "-" "-" 2 "web@file" "http://app" 40ms)",
         .expected = "0s+300ms 2s+40ms"},

        // Envoy's manual, "Access logging": %START_TIME% is the start of the request.
        {.name = "Envoy log", .syntax = Pattern,
         .pattern = R"([$time] "$request" $status $flags $bytes_received $bytes_sent $duration $upstream_service_time )"
                    R"("$forwarded_for" "$user_agent" "$request_id" "$authority" "$upstream_host")",
         .requestMarker = "] \"", .timeColumns = {"time"},
         .durationColumns = {"upstream_service_time", "duration"}, .durationUnit = 1ms,
         .excludeIf = {{"request", "- - -"}},
         .sample = R"([2024-05-01 10:00:00.000][1][info][main] starting main dispatch loop)" "\n"
                   R"([2024-05-01T10:00:00.100Z] "GET / HTTP/1.1" 200 - 0 5 302 300 "-" "a b" "1" "shop" "10.0.0.2:80")" "\n"
                   R"([2024-05-01T10:00:00.600Z] "GET / HTTP/1.1" 504 UT 0 5 900 - "-" "a b" "2" "shop" "10.0.0.2:80")" "\n"
                   R"([2024-05-01T10:00:00.700Z] "GET / HTTP/1.1" 503 UO 0 5 0 - "-" "a b" "3" "shop" "-")",
         .expected = "0s+300ms 500ms+900ms 600ms+rejected"},
        {.name = "Istio log", .syntax = Pattern,
         .pattern = R"([$time] "$request" $status $flags $details "$failure_reason" $bytes_received $bytes_sent $duration )"
                    R"($upstream_service_time "$forwarded_for" "$user_agent" "$request_id" "$authority" "$upstream_host" $cluster $addresses)",
         .requestMarker = "] \"", .timeColumns = {"time"},
         .durationColumns = {"upstream_service_time", "duration"}, .durationUnit = 1ms,
         .excludeIf = {{"request", "- - -"}},
         .sample = R"([2024-05-01T10:00:00.100Z] "GET / HTTP/1.1" 200 - via_upstream - "-" 0 5 302 300 "-" "a" "1" "shop" "10.0.0.2:80" inbound|80|| - -)" "\n"
                   R"([2024-05-01T10:00:00.200Z] "- - -" 0 - - - "-" 90 70 60000 - "-" "-" "-" "-" "10.0.0.3:5432" outbound|5432||db - -)" "\n"
                   R"([2024-05-01T10:00:00.600Z] "GET / HTTP/1.1" 200 - via_upstream - "-" 0 5 41 40 "-" "a" "2" "shop" "10.0.0.2:80" inbound|80|| - -)",
         .expected = "0s+300ms 500ms+40ms"},
        {.name = "Envoy JSON", .syntax = Json, .requiredColumns = {"start_time", "duration", "response_flags"},
         .timeColumns = {"start_time"}, .durationColumns = {"upstream_service_time", "duration"}, .durationUnit = 1ms,
         .includeIf = {{"start_time", "2*"}}, .excludeIf = {{"method", ""}, {"method", "-"}},
         .sample = R"({"start_time":"2024-05-01T10:00:00.1Z","duration":302,"upstream_service_time":"300","response_flags":"-"})" "\n"
                   R"({"start_time":"2024-05-01T10:00:00.6Z","duration":2,"upstream_service_time":null,"response_flags":"NR"})",
         .expected = "0s+300ms 500ms+2ms"},

        // HAProxy's manual, "HTTP log format": the timers are in ms, and the fourth (Tr) is the server's.
        {.name = "HAProxy log", .syntax = Pattern,
         .pattern = R"($client [$time] $frontend $backend/$server $request_ms/$queue_ms/$connect_ms/$response_ms/$total_ms )"
                    R"($status $bytes $details "$request)",
         .requestMarker = " HTTP/", .timeColumns = {"time"},
         .durationColumns = {"response_ms", "total_ms"}, .durationUnit = 1ms, .excludeIf = {{"request", "<BADREQ>*"}},
         .sample = "May  1 10:00:00 lb haproxy[7]: Proxy web started.\n"
                   R"(May  1 10:00:00 lb haproxy[7]: ::1:4000 [01/May/2024:10:00:00.100] web app/a 0/50/1/300/352 200 5 - - ---- 1/1/0/0/0 0/0 "GET / HTTP/1.1")" "\n"
                   R"(May  1 10:00:01 lb haproxy[7]: ::1:4001 [01/May/2024:10:00:00.600] web app/a 0/0/1/-1/900 504 5 - - sH-- 1/1/0/0/0 0/0 "GET / HTTP/1.1")",
         .expected = "0s+300ms 500ms+900ms"},

        // The guides to the load balancers' access logs: the time is that of the response for an Application
        // Load Balancer, and that of the request for a classic one.
        {.name = "AWS Application Load Balancer log", .syntax = Pattern,
         .pattern = R"($type $time $elb $client $target $request_processing_time $target_processing_time )"
                    R"($response_processing_time $status $target_status $bytes_received $bytes_sent "$request" "$user_agent")",
         .requestMarker = " app/", .timeColumns = {"time"}, .timestampPosition = End,
         .durationColumns = {"target_processing_time"}, .durationUnit = 1s,
         .rejectedIf = {{"target_processing_time", "-1"}},
         .sample = R"(h2 2024-05-01T10:00:00.400000Z app/a/1 192.0.2.1:4000 10.0.0.2:80 0.001 0.300 0.000 200 200 9 5 "GET https://shop:443/ HTTP/2.0" "a" - -)" "\n"
                   R"(h2 2024-05-01T10:00:00.600000Z app/a/1 192.0.2.1:4001 - -1 -1 -1 502 - 9 5 "GET https://shop:443/ HTTP/2.0" "a" - -)",
         .expected = "0s+300ms 500ms+rejected"},
        {.name = "AWS Classic Load Balancer log", .syntax = Pattern,
         .pattern = R"($time $elb $client $backend $request_processing_time $backend_processing_time )"
                    R"($response_processing_time $status $backend_status $bytes_received $bytes_sent "$request")",
         .requestMarker = " HTTP/", .timeColumns = {"time"},
         .durationColumns = {"backend_processing_time"}, .durationUnit = 1s,
         .rejectedIf = {{"backend_processing_time", "-1"}},
         .sample = R"(2024-05-01T10:00:00.100000Z lb 192.0.2.1:4000 10.0.0.2:80 0.00007 0.3 0.00005 200 200 0 5 "GET http://shop:80/ HTTP/1.1" "a" - -)" "\n"
                   R"(2024-05-01T10:00:00.600000Z lb 192.0.2.1:4001 10.0.0.2:80 0.00007 0.04 0.00005 200 200 0 5 "GET http://shop:80/ HTTP/1.1" "a" - -)",
         .expected = "0s+300ms 500ms+40ms"},

        // CloudFront's guide: the time is when the server finished responding. For IIS that is inferred.
        {.name = "CloudFront log", .syntax = W3c, .requiredColumns = {"x-edge-location"},
         .timeColumns = {"time"}, .timestampPosition = End, .durationColumns = {"time-taken"}, .durationUnit = 1s,
         .sample = "#Version: 1.0\n#Fields: date time x-edge-location sc-status time-taken\n"
                   "2024-05-01\t23:59:59\tAAA1\t200\t0.250\n2024-05-02\t00:00:01\tAAA1\t200\t0.750\n",
         .expected = "0s+250ms 1.5s+750ms"},
        {.name = "IIS log", .syntax = W3c, .requiredColumns = {"time"},
         .timeColumns = {"time"}, .timestampPosition = End, .durationColumns = {"time-taken"}, .durationUnit = 1ms,
         .sample = "#Software: Microsoft Internet Information Services 10.0\n"
                   "#Fields: date time sc-status time-taken\n2024-05-01 10:00:00 200 250\n"
                   "#Fields: date time cs-method sc-status sc-bytes time-taken\n2024-05-01 10:00:02 GET 200 5 750\n",
         .expected = "0s+250ms 1.5s+750ms"},

        // uWSGI's request logger formats start_of_request.
        {.name = "uWSGI log", .syntax = Pattern,
         .pattern = "$prefix[pid: $pid|$counts] $client {$variables} [$time] $method $path => generated $bytes bytes in "
                    "$duration msecs$via(HTTP/$version $status)",
         .requestMarker = " => generated ", .timeColumns = {"time"}, .durationColumns = {"duration"}, .durationUnit = 1ms,
         .sample = "spawned uWSGI worker 1 (pid: 7, cores: 1)\n"
                   "[pid: 7|app: 0|req: 1/1] ::1 () {9 vars in 90 bytes} [Tue Dec 31 23:59:59 2024] GET / => generated 5 bytes in 300 msecs (HTTP/1.1 200) 2 headers\n"
                   "[pid: 7|app: 0|req: 2/2] ::1 () {9 vars in 90 bytes} [Wed Jan  1 00:00:01 2025] GET /a => generated 5 bytes in 40 msecs via sendfile() (HTTP/1.1 200) 2 headers\n",
         .expected = "0s+300ms 2s+40ms"},
        {.name = "uWSGI log in microseconds", .syntax = Pattern,
         .pattern = "$prefix[pid: $pid|$counts] $client {$variables} [$time] $method $path => generated $bytes bytes in "
                    "$duration micros$via(HTTP/$version $status)",
         .requestMarker = " => generated ", .timeColumns = {"time"}, .durationColumns = {"duration"}, .durationUnit = 1us,
         .sample = "[pid: 7|app: 0|req: 1/1] ::1 () {9 vars in 90 bytes} [Wed May  1 10:00:00 2024] GET / => generated 5 bytes in 1500 micros (HTTP/1.1 200) 2 headers\n",
         .expected = "0s+1.5ms"},

        // PostgreSQL's manual, log_min_duration_statement: a statement is logged once it has completed.
        {.name = "PostgreSQL log", .syntax = Pattern,
         .pattern = "$date $time ${session}LOG: duration: $duration ms $statement", .requestMarker = "LOG:  duration: ",
         .timeColumns = {"time"}, .timestampPosition = End, .durationColumns = {"duration"}, .durationUnit = 1ms,
         .excludeIf = postgresqlSteps,
         .sample = "2024-05-01 10:00:00.400 CEST [7] LOG:  duration: 300.000 ms  statement: select 1\n\tfrom orders\n"
                   "2024-05-01 10:00:00.500 CEST [3] LOG:  checkpoint starting: time\n"
                   "2024-05-01 10:00:00.600 CEST [8] app@shop LOG:  duration: 0.050 ms  bind <unnamed>: select 2\n"
                   "2024-05-01 10:00:00.640 CEST [8] app@shop LOG:  duration: 40.000 ms  execute <unnamed>: select 2\n",
         .expected = "0s+300ms 500ms+40ms"},
        {.name = "PostgreSQL CSV",
         .firstLineExpression = R"(^\d{4}-\d\d-\d\d [\d:.]+ [^,]+,.*,[0-9a-f]+\.[0-9a-f]+,\d+,)",
         .impliedHeader = {"log_time", "user_name", "database_name", "process_id", "connection_from", "session_id",
                           "session_line_num", "command_tag", "session_start_time", "virtual_transaction_id",
                           "transaction_id", "error_severity", "sql_state_code", "message"},
         .pattern = "duration: $duration ms $statement",
         .timeColumns = {"log_time"}, .timestampPosition = End, .durationColumns = {"duration"}, .durationUnit = 1ms,
         .excludeIf = postgresqlSteps,
         .sample = "2024-05-01 10:00:00.000 CEST,,,3,,6632.3,1,,,,0,LOG,00000,\"checkpoint starting: time\",,\n"
                   "2024-05-01 10:00:00.400 CEST,app,shop,7,,6632.7,1,SELECT,,3/0,0,LOG,00000,\"duration: 300.000 ms  statement: select 1,\n2\",,\n"
                   "2024-05-01 10:00:00.640 CEST,app,shop,7,,6632.7,2,SELECT,,3/0,0,LOG,00000,\"duration: 40.000 ms\",,\n",
         .expected = "0s+300ms 500ms+40ms"},

        // ngx_http_log_module: the time is that of the log write. mod_log_config: %t is when the request was
        // received.
        {.name = "ingress-nginx log", .syntax = Pattern,
         .pattern = R"($client [$time] "$request" $status $bytes "$referer" "$user_agent" $request_length $request_time )"
                    R"([$proxy_upstream_name] [$alternative_name] $upstream_addr $upstream_response_length )"
                    R"($upstream_response_time $upstream_status $request_id)",
         .requestMarker = "] \"", .timeColumns = {"time"}, .timestampPosition = End,
         .durationColumns = {"request_time"}, .durationUnit = 1s,
         .sample = R"(::1 - - [01/May/2024:10:00:00 +0000] "GET / HTTP/2.0" 200 5 "-" "a" 90 0.250 [shop-80] [] 10.0.0.2:80 5 0.250 200 ab)" "\n"
                   R"(::1 - - [01/May/2024:10:00:02 +0000] "GET / HTTP/2.0" 200 5 "-" "a" 90 0.750 [shop-80] [] 10.0.0.2:80, 10.0.0.3:80 0, 5 0.001, 0.748 502, 200 cd)",
         .expected = "0s+250ms 1.5s+750ms"},
        {.name = "nginx or Apache access log", .syntax = Pattern,
         .pattern = R"($client[$time]$before_request"$request" $status $bytes $extra_fields)",
         .requestMarker = "] \"", .timeColumns = {"time"}, .timestampPosition = Auto,
         .durationColumns = {"request_time", "rt", "reqtime"}, .durationUnit = 1s,
         .sample = R"(::1 - - [01/May/2024:10:00:00 +0000] "GET /?a=\" HTTP/1.1" 200 5 "-" "a 1.500" "3.41" - 0.250)" "\n"
                   "2024/05/01 10:00:01 [notice] 1#1: signal process started\n"
                   R"([::1] - bo [01/May/2024:11:00:02 +0100]  "GET / HTTP/1.1" 200 5 "-" "a" "-" 0.001, 0.748 0.750)",
         .expected = "0s+250ms 1.5s+750ms"},
        {.name = "nginx JSON", .syntax = Json, .requiredColumns = {"request_time", "status"},
         .timeColumns = nginxTimes, .timestampPosition = End, .durationColumns = {"request_time"}, .durationUnit = 1s,
         .sample = R"({"time_local":"01/May/2024:10:00:00 +0000","status":"200","request_time":"0.250","agent":"\x22"})" "\n"
                   R"({"time_local":"01/May/2024:10:00:02 +0000","status":"200","request_time":"0.750"})",
         .expected = "0s+250ms 1.5s+750ms"},
        {.name = "nginx CSV", .requiredColumns = {"request_time", "status", "time"},
         .timeColumns = nginxTimes, .timestampPosition = End, .durationColumns = {"request_time"}, .durationUnit = 1s,
         .sample = "time,status,request_time\n1700000000.5,200,0.250\n1700000002.5,200,0.750\n",
         .expected = "0s+250ms 1.5s+750ms"},
        {.name = "Apache LTSV", .syntax = Ltsv, .requiredColumns = {"reqtime_microsec"},
         .timeColumns = {"time"}, .durationColumns = {"reqtime_microsec"}, .durationUnit = 1us,
         .sample = "time:[01/May/2024:10:00:00 +0000]\tstatus:200\treqtime_microsec:300000\n"
                   "time:[01/May/2024:10:00:02 +0000]\tstatus:200\treqtime_microsec:40000\n",
         .expected = "0s+300ms 2s+40ms"},
        {.name = "LTSV", .syntax = Ltsv, .timeColumns = nginxTimes, .timestampPosition = End,
         .durationColumns = {"apptime", "reqtime", "request_time"}, .durationUnit = 1s,
         .sample = "time:2024-05-01T10:00:00+09:00\tstatus:200\treqtime:0.260\tapptime:0.050, 0.200\n"
                   "time:2024-05-01T10:00:02+09:00\tstatus:200\treqtime:0.750\tapptime:-\n",
         .expected = "0s+250ms 1.5s+750ms"},

        {.name = "Locust history", .requiredColumns = {"Timestamp", "User Count", "Requests/s"},
         .timeColumns = {"Timestamp"}, .rateColumn = "Requests/s", .includeIf = {{"Name", "Aggregated"}},
         .sample = "Timestamp,User Count,Name,Requests/s\n1700000000,9,/cart,15\n1700000000,9,Aggregated,40\n"
                   "1700000001,9,/cart,20\n1700000001,9,Aggregated,60.5\n",
         .expected = "0s:40/s 1s:60.5/s"},
        {.name = "Prometheus range query", .syntax = Json, .requiredColumns = {"sample_time", "value"},
         .timeColumns = {"sample_time"}, .rateColumn = "value", .hasAdditiveSeries = true,
         .sample = R"({"status":"success","data":{"resultType":"matrix","result":[{"metric":{"path":"/[a]"},)"
                   R"("values":[[1700000000,"40"],[1700000015,"60.5"]]},{"metric":{},"values":[[1700000015,"2"]]}]}})",
         .expected = "0s:40/s 15s:62.5/s"},
    };
}
// clang-format on

} // namespace

std::span<const TraceFormat> getTraceFormats()
{
    static const std::vector<TraceFormat> formats = createTraceFormats();
    return formats;
}

} // namespace poolscope::trace
