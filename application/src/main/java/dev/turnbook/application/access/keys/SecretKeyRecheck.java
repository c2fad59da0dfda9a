package dev.turnbook.application.access.keys;

import dev.turnbook.application.database.StoredSettings;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.stereotype.Component;

/**
 * Stops a node whose secret key was rotated while it started. A node reads the key some seconds
 * before its first heartbeat, and until that heartbeat a rotation cannot see the node.
 */
@Component
record SecretKeyRecheck(SecretKey key, StoredSettings stored)
    implements SmartInitializingSingleton {
  @Override
  public void afterSingletonsInstantiated() {
    key.requireCurrent(stored);
  }
}
