package dev.turnbook.shared.payload;

/**
 * An event's pointer to content.
 *
 * @param hash hex SHA-256 of the payload's salt, then its uncompressed bytes
 */
public record PayloadRef(long id, String hash) {}
