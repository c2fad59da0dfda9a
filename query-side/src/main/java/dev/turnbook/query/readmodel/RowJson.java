package dev.turnbook.query.readmodel;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.payload.Compression;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DatabindContext;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * The JSON of the read model's rows. A record is an array of its components, in their order, and a
 * time is a number, since both are much shorter and quicker than the API's form.
 */
public final class RowJson {
  /**
   * The format of all rows. Raise it with any change to a row's record, to the search terms or to
   * the tables; a read model of another format is then projected again. The tests pin an example of
   * each.
   */
  public static final int FORMAT = 2;

  private static final JsonMapper MAPPER =
      Json.OWN
          .rebuild()
          .annotationIntrospector(new RecordsAsArrays())
          .addModule(
              new SimpleModule()
                  .addSerializer(Instant.class, new TimeWriter())
                  .addDeserializer(Instant.class, new TimeReader()))
          .build();

  private static final long NANOS = 1_000_000_000L;

  private RowJson() {}

  public static byte[] write(Object row) {
    return MAPPER.writeValueAsBytes(row);
  }

  public static <T> T read(byte[] json, Class<T> type) {
    return MAPPER.readValue(json, type);
  }

  /** The row's JSON, compressed. */
  public static byte[] pack(Object row) {
    return Compression.pack(write(row));
  }

  public static <T> T unpack(byte[] packed, Class<T> type) {
    return read(Compression.unpack(packed), type);
  }

  private static long lastTime(DatabindContext row) {
    return row.getAttribute(Instant.class) instanceof Long nanos ? nanos : 0;
  }

  private static final class RecordsAsArrays extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    /** A message's parts keep their names, as they have a type among them. */
    @Override
    public JsonFormat.@Nullable Value findFormat(MapperConfig<?> config, Annotated target) {
      return target instanceof AnnotatedClass
              && target.getRawType().isRecord()
              && !Part.class.isAssignableFrom(target.getRawType())
          ? JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)
          : super.findFormat(config, target);
    }

    /** What a record only works out is not stored. */
    @Override
    public boolean hasIgnoreMarker(MapperConfig<?> config, AnnotatedMember member) {
      return findPropertyAccess(config, member) == JsonProperty.Access.READ_ONLY
          || super.hasIgnoreMarker(config, member);
    }
  }

  /** Nanoseconds since the row's last such time or since 1970, or text for a time too far off. */
  private static final class TimeWriter extends ValueSerializer<Instant> {
    @Override
    public void serialize(Instant time, JsonGenerator json, SerializationContext context) {
      if (Math.abs(time.getEpochSecond()) < Long.MAX_VALUE / NANOS) {
        long nanos = time.getEpochSecond() * NANOS + time.getNano();
        json.writeNumber(nanos - lastTime(context));
        context.setAttribute(Instant.class, nanos);
      } else {
        json.writeString(time.toString());
      }
    }
  }

  private static final class TimeReader extends ValueDeserializer<Instant> {
    @Override
    public Instant deserialize(JsonParser json, DeserializationContext context) {
      if (json.hasToken(JsonToken.VALUE_STRING)) {
        return Instant.parse(json.getString());
      }
      long nanos = lastTime(context) + json.getLongValue();
      context.setAttribute(Instant.class, nanos);
      return Instant.EPOCH.plusNanos(nanos);
    }
  }
}
