/* Finding providers and slots by name, in a digital search tree (Knuth, volume 3, 6.3): the bits of a name's hash pick
 * the way down. It stays balanced as a hash table does, and needs no memory but two links in each id. */
#include "services/registry.h"

#include <string.h>

static size_t service_side(const service_id *id, uint32_t depth) {
    return id->hash >> depth % 32 & 1;
}

/* The link that points to `node`, on the way down to where `id` belongs. */
static service_id **service_link_to(service_id **link, const service_id *id, const service_id *node) {
    for (uint32_t depth = 0; *link != node; depth++) {
        link = &(*link)->below[service_side(id, depth)];
    }
    return link;
}

void tsli_services_index_add(service_id **index, service_id *id) {
    id->below[0] = id->below[1] = NULL;
    *service_link_to(index, id, NULL) = id;
}

/* Any leaf below an id came down the same way, so it can take the id's place. */
void tsli_services_index_remove(service_id **index, service_id *id) {
    service_id **link = service_link_to(index, id, id), **leaf = link;
    while ((*leaf)->below[0] || (*leaf)->below[1]) {
        leaf = &(*leaf)->below[(*leaf)->below[0] ? 0 : 1];
    }
    service_id *heir = *leaf;
    *leaf = NULL;
    if (heir != id) {
        memcpy(heir->below, id->below, sizeof heir->below);
        *link = heir;
    }
}

service_id *tsli_services_index_next(service_search *search) {
    while (search->at) {
        service_id *id = search->at;
        search->at = id->below[service_side(search->wanted, search->depth++)];
        if (id->hash == search->wanted->hash && strcmp(id->name, search->wanted->name) == 0) {
            return id;
        }
    }
    return NULL;
}
