@param String serverUrl
@param dev.turnbook.infra.session.Visit visit
<section class="card stack first-trace">
  <h2>Send your first trace</h2>
  <p>Point your agent's OpenTelemetry exporter here, with a key that has the scope ingest or admin.</p>
  <pre>export OTEL_EXPORTER_OTLP_ENDPOINT=${serverUrl}
export OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf
export OTEL_EXPORTER_OTLP_HEADERS="Authorization=Bearer%20$TURNBOOK_KEY"</pre>
  <p>Put the chat's id on a span as <code>gen_ai.conversation.id</code> or <code>session.id</code>. The conversation is listed here once a turn has words.</p>
  <div class="row">
    <a class="button" href="/app/overview/unlisted">Sent traces, but nothing shows?</a>
    @if(visit.isAdmin())
      <a class="button" href="/app/settings/keys">Make a key</a>
      <a class="button" href="/app/settings/import">Import a transcript</a>
    @endif
  </div>
</section>
