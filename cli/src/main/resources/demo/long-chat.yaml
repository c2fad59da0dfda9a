# A rental firm goes through its bikes over four days, one a turn. $n is the turn's number.
length: 300

# The chat, with the first turns.
opening:
  id: chat-fleet
  minutesAgo: 5600
  minutesBetweenTurns: 18
  agent: workshop
  sent: both
  labels: {user.id: harbour-rentals, channel: app, intent: repair}
  turns:
    - user: Time for the yearly check of our rental fleet. I will report the bikes one by one as they come back.
      reply: Go ahead. I will log each bike, and order what it needs.
    - {user: Bikes 1 and 2 were sold in the autumn., reply: Then we begin with number 3.}
    - user: Bike 3 has a cracked frame, just under the saddle.
      steps:
        - {tool: log_inspection, input: '{"bike":3,"state":"unsafe"}', output: '{"blocked":true}'}
      reply: Nobody may ride it. I have blocked it, and will ask the maker about the warranty.

# Turns by their number.
events:
  41:
    user: Bike 41 needs a new rear wheel.
    steps:
      - {tool: order_part, input: '{"bike":41,"part":"rear wheel"}', error: The supplier's shop timed out}
    error: The supplier's shop timed out
    shown: Something went wrong. Please try again later.
  87:
    user: Bike 87 has lost its lock. What does a new one cost?
    reply: A new frame lock costs 24 euros, and fitting it is free for you.
    shown: A new frame lock costs 29 euros, and fitting it is extra for you.
  152:
    user: Bike 152 has a bent pedal.
    steps:
      - {tool: order_part, input: '{"bike":152,"part":"pedal"}', error: The supplier's shop timed out}
      - {tool: order_part, input: '{"bike":152,"part":"pedal"}', output: '{"arrives":"Thursday"}'}
    reply: The pedal arrives on Thursday.
  300:
    user: Bike 300 is fine, and that was the last one.
    reply: Then we are done. I will send you the list and an estimate this afternoon.

# Every other turn is one of these.
routine:
  - {user: Bike $n is fine., reply: Bike $n has passed.}
  - {user: Nothing wrong with number $n., reply: 'Number $n is noted. Which is next?'}
  - {user: '$n only needed air and a drop of oil.', reply: Then $n has passed.}
  - {user: 'Number $n is dirty, but sound.', reply: 'Then $n has passed, and only needs a wash.'}
  - user: The brake pads of bike $n are worn.
    steps:
      - {tool: log_inspection, input: '{"bike":$n,"needs":"brake pads"}', output: '{"logged":true}'}
    reply: Bike $n will get new pads.
  - user: On $n the chain skips.
    steps:
      - {tool: log_inspection, input: '{"bike":$n,"needs":"chain"}', output: '{"logged":true}'}
    reply: I have added a chain for $n. We will look at the sprocket too.
  - {user: The bell of $n is missing., reply: 'We have bells in stock, so $n gets one today.'}
