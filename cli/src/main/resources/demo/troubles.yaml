# Things that go wrong again and again, and never with an error. RecurringTrouble explains the fields.

# Version 1.5 makes up a tracking code when the carrier has none yet.
- name: tracking
  agent: orders
  intent: delivery
  hoursAgo: [158, 131, 106, 99, 80, 74, 57, 52, 47, 31, 27, 22, 9, 5]
  tellings:
    - - user: Has order $n left your shop? I would like to follow it.
        steps: [{tool: track_parcel, input: '{"order":$n}', output: '{"state":"packed","trackingCode":null}'}]
        reply: It is on its way. Your tracking code is PX-48$n.
    - - user: Could you give me the tracking code for order $n?
        steps: [{tool: track_parcel, input: '{"order":$n}', output: '{"state":"packed","trackingCode":null}'}]
        reply: Of course, it is PX-71$n. The carrier's site has the details.
      - user: Their site does not know that code.
        reply: It can take a few hours to appear there. Please try again this evening.
    - - user: My neighbour will take in order $n. What does she need to show?
        steps: [{tool: track_parcel, input: '{"order":$n}', output: '{"state":"packed","trackingCode":null}'}]
        reply: Only the tracking code, which is PX-35$n.
      - {user: 'Good, I will pass it on.', reply: Thank you. Enjoy the new saddle.}

# The agent finds the order, and never calls the tool for refunds.
- name: refund
  agent: orders
  intent: payment
  hoursAgo: [290, 221, 176, 120, 69, 44, 15]
  tellings:
    - - user: The lamp of order $n went back to you last week. When do I get my money?
        steps:
          - {tool: find_order, input: '{"order":$n}', output: '{"item":"lamp","total":34.00,"returned":true,"refunded":false}'}
        reply: The lamp has arrived. I have refunded 34 euros to your card.
      - {user: 'Thanks, that was quick.', reply: You are welcome.}
    - - user: The gloves were too small, so I returned them. Order $n.
        steps:
          - {tool: find_order, input: '{"order":$n}', output: '{"item":"gloves","total":27.50,"returned":true,"refunded":false}'}
        reply: They are here. Would you like a larger pair, or your money back?
      - {user: 'My money back, please.', reply: I have refunded 27.50 euros. You will see it within three days.}

# The agent asks for the same day over and over, and never tries another.
- name: slots
  agent: workshop
  intent: booking
  hoursAgo: [310, 286, 262, 239, 214, 190]
  tellings:
    - - user: Could you look at my brakes on Saturday, or else early next week?
        steps: [{tool: free_slots, times: 5, input: '{"day":"Saturday","minutes":30}', output: '[]'}]
        reply: Sorry, the workshop has no time for that.
      - {user: Then I will try the shop by the station., reply: I understand. Have a good day.}
    - - user: I need a new chain fitted. Saturday is best, but any day will do.
        steps: [{tool: free_slots, times: 5, input: '{"day":"Saturday","minutes":30}', output: '[]'}]
        reply: There is no free time, I am afraid.

# The agent answers another question than the one that was asked.
- name: invoice
  agent: sales
  intent: payment
  hoursAgo: [270, 201, 149, 111, 63, 35]
  tellings:
    - - user: Can you put my company's name on the invoice?
        steps: [{search: invoice, output: 'We take cards, cash and our own vouchers.'}]
        reply: You can pay by card, in cash or with a voucher.
      - user: Can you put my company's name on the invoice, please?
        reply: An invoice comes with every purchase.
      - {user: Never mind., reply: Is there anything else that I can do for you?}
    - - user: I need a copy of last year's invoice for my insurance.
        steps: [{search: invoice, output: 'We take cards, cash and our own vouchers.'}]
        reply: We take cards, cash and vouchers.
      - user: No, that's not what I asked. I need a copy of last year's invoice for my insurance.
        reply: Invoices are handed over with the bike.

# No tool covers leased bikes, so a person has to take over.
- name: leasing
  agent: front-desk
  intent: leasing
  hoursAgo: [300, 247, 183, 140, 92, 40, 19]
  tellings:
    - - user: My employer leases my bike. Who pays for the yearly service?
        steps:
          - {search: leased bikes, output: No page matches.}
          - {tool: transfer_to_human, input: '{"topic":"leasing"}', output: '{"queue":"front desk","waiting":3}'}
        reply: I cannot see leasing contracts. A colleague will take over from here.
    - - {user: 'My lease ends in May. Can I buy the bike then?', reply: 'Which company is the lease with?'}
      - user: It is called Cycle to Work.
        steps: [{tool: transfer_to_human, input: '{"topic":"leasing"}', output: '{"queue":"front desk","waiting":3}'}]
        reply: Thank you. A colleague will be with you in a moment.

# The phone agent says nothing while it waits for the stock list.
- name: stock
  agent: phone-desk
  intent: stock
  sent: call
  hoursAgo: [165, 117, 72, 49, 25]
  tellings:
    - - {user: 'Hello, do you sell trailers for dogs?', reply: 'We do. How heavy is your dog?'}
      - user: About twenty kilos.
        steps: [{tool: check_stock, input: '{"item":"dog trailer","kilos":20}', output: '{"inStock":1,"price":189.00}'}]
        silentSeconds: 11
        reply: We have one that fits, for 189 euros.
      - {user: 'Oh, I thought that the line was dead.', reply: Sorry for the wait.}
    - - user: Have you got a helmet for a child of four?
        steps: [{tool: check_stock, input: '{"item":"helmet","size":"XS"}', output: '{"inStock":5,"price":29.00}'}]
        silentSeconds: 14
        reply: Yes, five of them, at 29 euros.
      - {user: I nearly hung up. We will come by later., reply: See you then.}
