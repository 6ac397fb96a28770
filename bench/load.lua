-- For wrk: sends a body made from a template, and checks each answer. Its arguments are
--   the template, in which @N@ is a counter and @K@ and @J@ are random numbers,
--   how many values @K@ and @J@ take,
--   a text that every answer holds, the least length of an answer, and its status,
--   the number of connections,
--   optionally, a template for what a request asks for, and a pattern that finds it in the answer.
local body_for, subject_for, subject_pattern
local head, marker, shortest, wanted_status, ranges
local counter, awaited = 0, {}
wrong, first_wrong, connections = 0, "", 0

local function filler(template)
  local pieces, holes, piece_start = {}, {}, 1
  for start, name, after in template:gmatch("()@([NKJ])@()") do
    pieces[#pieces + 1] = template:sub(piece_start, start - 1)
    pieces[#pieces + 1] = ""
    holes[#pieces] = name
    piece_start = after
  end
  pieces[#pieces + 1] = template:sub(piece_start)
  return function(values)
    for index, name in pairs(holes) do
      pieces[index] = values[name]
    end
    return table.concat(pieces)
  end
end

function init(arguments)
  body_for = filler(arguments[1])
  ranges = { K = tonumber(arguments[2]), J = tonumber(arguments[3]) }
  marker, shortest = arguments[4], tonumber(arguments[5])
  wanted_status, connections = tonumber(arguments[6]), tonumber(arguments[7])
  if arguments[8] then
    subject_for, subject_pattern = filler(arguments[8]), arguments[9]
  end
  head = wrk.format("POST", "/"):sub(1, -3) .. "Content-Length: "
  math.randomseed(1)
end

function request()
  counter = counter + 1
  local values = { N = counter, K = math.random(ranges.K) - 1, J = math.random(ranges.J) - 1 }
  if subject_for then
    local subject = subject_for(values)
    awaited[subject] = (awaited[subject] or 0) + 1
  end
  local body = body_for(values)
  return head .. #body .. "\r\n\r\n" .. body
end

-- wrk does not say which request an answer belongs to, so it may be any that is in flight.
local function was_awaited(body)
  local subject = body:match(subject_pattern) or ""
  awaited[subject] = (awaited[subject] or 0) - 1
  return awaited[subject] >= 0
end

function response(status, _, body)
  local right = status == wanted_status and #body >= shortest and body:find(marker, 1, true)
  if not right or (subject_for and not was_awaited(body)) then
    wrong = wrong + 1
    if wrong == 1 then
      first_wrong = status .. " " .. body:sub(1, 300)
    end
  end
end

local only_thread

function setup(thread)
  only_thread = thread
end

-- For each slow answer, wrk adds the requests that would have waited behind it, one mean interval
-- apart. This takes them out again.
local function p99_of_requests(summary, latency)
  local turns = math.floor(summary.requests / only_thread:get("connections"))
  local interval = turns > 0 and math.floor(summary.duration / turns) or math.huge
  local times, counts = {}, {}
  for index = 1, #latency do
    local time, count = latency(index)
    times[index], counts[time] = time, count
  end
  local seen, found = 0, nil
  for _, time in ipairs(times) do
    seen = seen + counts[time] - (time > interval and counts[time + interval] or 0)
    found = found or (seen >= 0.99 * summary.requests and time)
  end
  assert(seen == summary.requests, "this wrk does not correct its latencies as 4.1 does")
  return found or 0
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format("RESULT %d %d %d %d %d %d %s\n", summary.requests, summary.duration,
    p99_of_requests(summary, latency), latency:percentile(99),
    errors.connect + errors.read + errors.write + errors.timeout,
    only_thread:get("wrong"), only_thread:get("first_wrong")))
end
