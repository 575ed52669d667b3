/* What a registry is made of. A provider is a service that it was given. A slot is a type that it was asked to follow,
 * and points at whichever provider, here or in an ancestor, answers to that type now. Needs are slots, so the slots are
 * also the edges of the dependency graph. */
#ifndef TASSEL_SERVICES_REGISTRY_H
#define TASSEL_SERVICES_REGISTRY_H

#include "core/error.h"
#include "core/memory.h"

#include <tassel/services.h>

/* A copy, because the original may be in a plug-in that is unloaded. Providers and slots start with one, which is also
 * their node in the index of index.c. */
typedef struct service_id {
    uint32_t hash, version;
    size_t size;
    char name[TSL_SERVICES_MAX_NAME + 1];
    struct service_id *below[2];
} service_id;

typedef struct service_provider service_provider;

typedef struct service_slot {
    service_id id;
    void *service; /* what references read */
    service_provider *provider;
    struct service_slot *next;
} service_slot;

typedef struct service_need {
    service_slot *slot;
    size_t offset;
    uint32_t flags;
    service_provider *user; /* these two link the needs for one provider, while services are being stopped */
    struct service_need *next;
} service_need;

typedef enum service_mark { SERVICE_UNSEEN, SERVICE_ON_PATH, SERVICE_SEEN } service_mark;

struct service_provider {
    service_id id;
    tsl_services *owner;
    void *service;
    tsl_service_desc desc;             /* with `component` filled in; its needs are the ones below */
    uint64_t started_at;               /* the owner's clock, or 0 if not running */
    service_provider *earlier, *later; /* among those that run, in order of starting */
    service_mark mark;                 /* these three are for a search of the graph */
    service_provider *visiting;
    service_need *first_user;
    service_need needs[];
};

struct tsl_services {
    const tsl_services_calls *calls; /* first, for ever: compiled plug-ins read it */
    tsl_allocator allocator;
    tsl_services *parent, *first_child, *next_sibling;
    tsl_services **link;         /* whichever of those points here */
    TSLI_ARRAY(void *) listings; /* its providers, in the order provided */
    service_slot *slots;
    service_id *provider_index, *slot_index;
    service_provider *last_started;
    uint64_t clock;
    bool is_in_hook; /* set on the root, for the whole family */
};

static inline service_provider *service_at(const tsl_services *services, size_t index) {
    return services->listings.items[index];
}

static inline tsl_services *services_root(tsl_services *services) {
    while (services->parent) {
        services = services->parent;
    }
    return services;
}

/* Whether others can use it: it runs, or starting would do nothing for it. */
static inline bool service_is_ready(const service_provider *provider) {
    return provider->started_at || (!provider->desc.start && provider->desc.need_count == 0);
}

/* ---- index.c ---- */

void tsli_services_index_add(service_id **index, service_id *id);
void tsli_services_index_remove(service_id **index, service_id *id);

/* Goes through the ids with one name: `for (search = {index, id}; (found = tsli_services_index_next(&search));)`. */
typedef struct service_search {
    service_id *at;
    const service_id *wanted;
    uint32_t depth;
} service_search;

service_id *tsli_services_index_next(service_search *search);

/* ---- types.c ---- */

tsl_status tsli_services_check_type(const tsl_service_type *type, service_id *id, tsl_error *error);

/* The nearest provider of the name, or null. `services` may be null. */
service_provider *tsli_services_nearest(const tsl_services *services, const service_id *id);

/* Refuses a provider of another version or size. Null is fine. */
tsl_status tsli_services_check_match(const service_provider *provider, const service_id *id, tsl_error *error);

/* Finds or makes the registry's slot for a type. */
tsl_status tsli_services_slot(tsl_services *services, const service_id *id, service_slot **slot, tsl_error *error);

/* Brings the slots, and the fields of running services, up to date in a registry and its descendants: those for one
 * name, or with null for all. */
void tsli_services_refresh(tsl_services *services, const service_id *id);

/* ---- needs.c ---- */

/* Names for a message, which ends by counting those that it has no room for. */
typedef struct service_names {
    char text[sizeof(((tsl_error *)0)->message) - 24];
    size_t length, left_out;
} service_names;

void tsli_services_add_name(service_names *names, const char *separator, const char *name);
const char *tsli_services_name_list(service_names *names);

/* The first checks a list as it is written. The second then makes the slot for one of its needs. */
tsl_status tsli_services_check_needs(const tsl_service_need *needs, size_t count, tsl_error *error);
tsl_status tsli_services_resolve_need(tsl_services *services, const tsl_service_need *given, service_need *need,
                                      tsl_error *error);
void tsli_services_fill_fields(const service_provider *provider);

/* ---- lifecycle.c ---- */

/* Refuses a null registry, and a change from inside a hook. */
tsl_status tsli_services_check_open(tsl_services *services, tsl_error *error);

/* Starts a provider that is about to take the place of a running one, after whatever it needs. */
tsl_status tsli_services_start_heir(service_provider *heir, service_provider *old, tsl_error *error);

/* Stops one provider, if it runs, and no other. */
void tsli_services_stop_one(service_provider *provider);

#endif
