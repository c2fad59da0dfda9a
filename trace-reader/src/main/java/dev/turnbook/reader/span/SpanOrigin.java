package dev.turnbook.reader.span;

import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The resource and scope that spans were sent under, as their OTLP wrappers with the spans taken
 * out, so that nothing in them is lost.
 */
public final class SpanOrigin {
  private final ResourceSpans resource;
  private final ScopeSpans scope;
  private final Attributes resourceAttributes;
  private final OptionalLong edition;
  private final @Nullable String voiceCallId;

  SpanOrigin(ResourceSpans resource, ScopeSpans scope) {
    this.resource = resource;
    this.scope = scope;
    this.resourceAttributes = new Attributes(resource.getResource().getAttributesList());
    this.voiceCallId =
        SpanMetadata.nameOrId(resourceAttributes.get(ElevenLabsTraces.VOICE_CALL_ID));
    AnyValue number = resourceAttributes.get(Editions.EDITION);
    this.edition =
        number != null && number.hasIntValue()
            ? OptionalLong.of(number.getIntValue())
            : OptionalLong.empty();
  }

  public Attributes resourceAttributes() {
    return resourceAttributes;
  }

  public String scopeName() {
    return scope.getScope().getName();
  }

  OptionalLong edition() {
    return edition;
  }

  /** The id of the ElevenLabs conversation that the resource names. */
  @Nullable String voiceCallId() {
    return voiceCallId;
  }

  ResourceSpans resource() {
    return resource;
  }

  ScopeSpans scope() {
    return scope;
  }

  /** The size in bytes. The origin is stored again with each trace that was sent under it. */
  public int size() {
    return resource.getSerializedSize() + scope.getSerializedSize();
  }
}
