package dev.turnbook.infra.support;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.io.Resource;
import org.springframework.core.type.classreading.MetadataReader;

/**
 * Hands the class files that Spring has parsed on to the next server of this JVM, which would spend
 * a quarter of its start on parsing them again. {@code spring.factories} names this class.
 */
final class ScannedClasses implements ApplicationContextInitializer<GenericApplicationContext> {
  private static final Map<Resource, MetadataReader> PARSED = new ConcurrentHashMap<>();

  @Override
  public void initialize(GenericApplicationContext context) {
    Map<Resource, MetadataReader> cache = context.getResourceCache(MetadataReader.class);
    cache.putAll(PARSED);
    context.addBeanFactoryPostProcessor(scanned -> PARSED.putAll(cache));
  }
}
