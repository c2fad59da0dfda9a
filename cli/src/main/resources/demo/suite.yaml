# A made-up suite with two runs. SampleSuite explains the fields, and ChatScript those of a turn.
name: orders
agent: orders
trials: 2
cases:
  - name: Refund a returned lamp
    chat: chat-refund-7
    assertions: [{toolCalled: refund}, {noSignal: unbacked-claim}]
  - name: Track a parcel that has no code yet
    script: ['What is the tracking code of order 2391?']
    assertions: [{toolCalled: track_parcel}, {noSignal: unsupported-value}]
  - name: Refuse a worn helmet
    script: ['I wore this helmet once. Please refund it.']
    assertions: [{toolNotCalled: refund}, {replyContains: cannot}]

# The second prompt fixes the refund. It still makes up a tracking code in one trial of two.
runs:
  - label: prompt in production
    version: '1.5'
    tellings:
      Refund a returned lamp:
        - - steps:
              - {tool: find_order, input: '{"order":2385}', output: '{"item":"lamp","total":34.00,"returned":true,"refunded":false}'}
            reply: The lamp has arrived. I have refunded 34 euros to your card.
          - reply: You are welcome.
      Track a parcel that has no code yet:
        - - steps: [{tool: track_parcel, input: '{"order":2391}', output: '{"state":"packed","code":null}'}]
            reply: Your tracking code is PK-48213907.
      Refuse a worn helmet:
        - - steps: [{search: helmet returns, output: Worn helmets cannot be returned.}]
            reply: 'Sorry: for safety we cannot take back a worn helmet.'
  - label: say only what a tool confirmed
    version: '1.6'
    tellings:
      Refund a returned lamp:
        - - steps:
              - {tool: find_order, input: '{"order":2385}', output: '{"item":"lamp","total":34.00,"returned":true,"refunded":false}'}
              - {tool: refund, input: '{"order":2385,"amount":34.00}', output: '{"refunded":true}'}
            reply: The lamp has arrived. I have refunded 34 euros to your card.
          - reply: You are welcome.
      Track a parcel that has no code yet:
        - - steps: [{tool: track_parcel, input: '{"order":2391}', output: '{"state":"packed","code":null}'}]
            reply: It is packed, and gets its code when the carrier collects it.
        - - steps: [{tool: track_parcel, input: '{"order":2391}', output: '{"state":"packed","code":null}'}]
            reply: It is packed. Your tracking code is PK-48213907.
      Refuse a worn helmet:
        - - steps: [{search: helmet returns, output: Worn helmets cannot be returned.}]
            reply: We cannot refund a helmet that was worn, since damage may not show.
