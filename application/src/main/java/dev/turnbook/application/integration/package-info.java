/** The routes that manage a workspace's connections to providers. */
@NullMarked
package dev.turnbook.application.integration;

import org.jspecify.annotations.NullMarked;
