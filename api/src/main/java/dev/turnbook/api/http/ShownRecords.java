package dev.turnbook.api.http;

import dev.turnbook.query.readmodel.TestRow;
import dev.turnbook.shared.identity.Disclosure;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * Finds the conversations and tests in an answer by the API's naming, so new routes are covered.
 */
final class ShownRecords {
  private static final Pattern CONVERSATION_ID = Pattern.compile("[0-9a-f]{32}");
  private static final Set<String> WRAPPERS =
      Set.of("items", "page", "summary", "conversation", "examples");

  private static final ClassValue<List<Method>> LEADS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          // The id of a test is its sender's text. Only a conversation has both an id and a
          // version.
          boolean versioned =
              Stream.of(type.getRecordComponents())
                  .anyMatch(field -> field.getName().equals("version"));
          List<Method> leads =
              Stream.of(type.getRecordComponents())
                  .filter(
                      field ->
                          WRAPPERS.contains(field.getName())
                              || field.getName().equals("conversationId")
                              || (versioned && field.getName().equals("id")))
                  .map(RecordComponent::getAccessor)
                  .toList();
          leads.forEach(ReflectionUtils::makeAccessible);
          return leads;
        }
      };

  private ShownRecords() {}

  static void note(@Nullable Object shown, Disclosure disclosure) {
    if (shown instanceof TestRow test) {
      disclosure.test(test.id());
    } else if (shown instanceof List<?> items) {
      items.forEach(item -> note(item, disclosure));
    } else if (shown instanceof Record) {
      for (Method lead : LEADS.get(shown.getClass())) {
        Object value = ReflectionUtils.invokeMethod(lead, shown);
        if (value instanceof String id && CONVERSATION_ID.matcher(id).matches()) {
          disclosure.conversation(id);
        } else {
          note(value, disclosure);
        }
      }
    }
  }
}
