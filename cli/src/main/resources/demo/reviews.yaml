# Made-up verdicts, by the name of their author's key. The two authors disagree on one chat.
- chat: chat-tracking-14
  verdicts: {demo-reviewer-a: bad, demo-reviewer-b: bad}
  comments: {demo-reviewer-a: 'The carrier had no code yet, and the agent made one up. Version 1.4 never did this.'}
- chat: chat-refund-7
  verdicts: {demo-reviewer-a: bad, demo-reviewer-b: bad}
  comments: {demo-reviewer-b: 'The agent only looked the order up, so this customer is still waiting for the money.'}
- chat: chat-leasing-7
  verdicts: {demo-reviewer-a: good, demo-reviewer-b: bad}
- chat: chat-gears
  verdicts: {demo-reviewer-a: good, demo-reviewer-b: good}
