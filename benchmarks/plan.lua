-- Sends the lines of a plan in turn: a method, a path, a token and a JSON body, between tabs.
-- Its arguments are the plan's file and the encoding to accept.
local requests, sent = {}, -1
local threads = {}

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  for line in io.lines(args[1]) do
    local method, path, token, body = line:match("(.-)\t(.-)\t(.-)\t(.*)")
    local headers = { ["Authorization"] = "Bearer " .. token, ["Content-Type"] = "application/json" }
    headers["Accept-Encoding"] = args[2]
    table.insert(requests, wrk.format(method, path, headers, body ~= "" and body or nil))
  end
end

-- wrk asks once before it begins, and does not send the answer.
function request()
  sent = sent + 1
  ran_out = sent > #requests
  return requests[(sent - 1) % #requests + 1]
end

function done(summary, latency)
  io.write(string.format(
    '{"replies": %d, "refusals": %d, "seconds": %f, "p99_ms": %f, "ran_out": %s}\n',
    summary.requests, summary.errors.status, summary.duration / 1e6,
    latency:percentile(99) / 1e3, tostring(threads[1]:get("ran_out"))
  ))
end
