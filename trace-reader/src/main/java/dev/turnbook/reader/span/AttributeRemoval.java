package dev.turnbook.reader.span;

import dev.turnbook.shared.json.Json;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.common.v1.KeyValueList;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Takes named attributes out of spans, their events, links and resources, and their metadata. */
public record AttributeRemoval(Set<String> names) {
  public ExportTraceServiceRequest from(ExportTraceServiceRequest request) {
    var edited = request.toBuilder();
    for (ResourceSpans.Builder resource : edited.getResourceSpansBuilderList()) {
      List<KeyValue> kept = kept(resource.getResource().getAttributesList());
      if (resource.hasResource()) {
        resource.getResourceBuilder().clearAttributes().addAllAttributes(kept);
      }
      resource
          .getScopeSpansBuilderList()
          .forEach(scope -> scope.getSpansBuilderList().forEach(this::edit));
    }
    return edited.build();
  }

  private void edit(Span.Builder span) {
    List<KeyValue> own = kept(span.getAttributesList());
    span.clearAttributes().addAllAttributes(own);
    for (Span.Event.Builder event : span.getEventsBuilderList()) {
      List<KeyValue> kept = kept(event.getAttributesList());
      event.clearAttributes().addAllAttributes(kept);
    }
    for (Span.Link.Builder link : span.getLinksBuilderList()) {
      List<KeyValue> kept = kept(link.getAttributesList());
      link.clearAttributes().addAllAttributes(kept);
    }
  }

  private List<KeyValue> kept(List<KeyValue> attributes) {
    return attributes.stream()
        .filter(
            pair ->
                !names.contains(pair.getKey())
                    && !names.contains(SpanMetadata.withoutPrefix(pair.getKey())))
        .map(
            pair ->
                pair.getKey().equals(SpanMetadata.OBJECT)
                    ? pair.toBuilder().setValue(kept(pair.getValue())).build()
                    : pair)
        .toList();
  }

  private AnyValue kept(AnyValue metadata) {
    if (metadata.hasKvlistValue()) {
      return AnyValue.newBuilder()
          .setKvlistValue(
              KeyValueList.newBuilder()
                  .addAllValues(kept(metadata.getKvlistValue().getValuesList())))
          .build();
    }
    return SpanMetadata.parse(metadata.getStringValue()) instanceof ObjectNode object
            && names.stream().anyMatch(object::has)
        ? AnyValue.newBuilder()
            .setStringValue(Json.OWN.writeValueAsString(object.remove(names)))
            .build()
        : metadata;
  }
}
