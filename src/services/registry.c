/* A registry's life, and providing, replacing and removing its services. */
#include "services/registry.h"

#include <string.h>

/* ---- Providers ---- */

static size_t service_provider_size(size_t need_count) {
    return sizeof(service_provider) + need_count * sizeof(service_need);
}

static void service_release(service_provider *provider) {
    tsli_release(&provider->owner->allocator, provider, 1, service_provider_size(provider->desc.need_count));
}

static tsl_status service_make(tsl_services *services, const service_id *id, void *service,
                               const tsl_service_desc *given, service_provider **made, tsl_error *error) {
    tsl_service_desc desc = given ? *given : (tsl_service_desc){0};
    if (!service) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "the service for %s must not be null", id->name);
    }
    TSLI_TRY(TSLI_CHECK_RESERVED(&desc, "desc", error));
    TSLI_TRY(tsli_services_check_needs(desc.needs, desc.need_count, error));
    desc.component = desc.component ? desc.component : service;

    service_provider *provider = tsli_allocate(&services->allocator, 1, service_provider_size(desc.need_count));
    if (!provider) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    *provider = (service_provider){.id = *id, .owner = services, .service = service, .desc = desc};
    for (size_t i = 0; i < desc.need_count; i++) {
        tsl_status status = tsli_services_resolve_need(services, &desc.needs[i], &provider->needs[i], error);
        if (status != TSL_OK) {
            service_release(provider);
            return status;
        }
    }
    *made = provider;
    return TSL_OK;
}

/* A running service, here or in a descendant, that has `provider` for a required need. */
static const service_provider *service_dependant(const tsl_services *services, const service_provider *provider) {
    for (size_t i = 0; i < services->listings.count; i++) {
        const service_provider *user = service_at(services, i);
        for (size_t k = 0; user->started_at && k < user->desc.need_count; k++) {
            if (user->needs[k].slot->provider == provider && !(user->needs[k].flags & TSL_SERVICE_IS_OPTIONAL)) {
                return user;
            }
        }
    }
    const service_provider *user = NULL;
    for (const tsl_services *child = services->first_child; child && !user; child = child->next_sibling) {
        user = service_dependant(child, provider);
    }
    return user;
}

/* The position of a service that the registry itself provides, for a call that changes it. */
static tsl_status service_find_own(tsl_services *services, const tsl_service_type *type, size_t *at, tsl_error *error) {
    service_id id;
    TSLI_TRY(tsli_services_check_open(services, error));
    TSLI_TRY(tsli_services_check_type(type, &id, error));
    const service_provider *provider = tsli_services_nearest(services, &id);
    if (!provider || provider->owner != services) {
        return TSLI_FAIL(error, TSL_ERROR_NOT_FOUND, "%s is not provided by this registry", id.name);
    }
    for (*at = 0; service_at(services, *at) != provider;) {
        ++*at;
    }
    return tsli_services_check_match(provider, &id, error);
}

tsl_status tsl_services_provide(tsl_services *services, const tsl_service_type *type, void *service,
                                const tsl_service_desc *desc, tsl_error *error) {
    service_id id;
    TSLI_TRY(tsli_services_check_open(services, error));
    TSLI_TRY(tsli_services_check_type(type, &id, error));
    const service_provider *visible = tsli_services_nearest(services, &id);
    TSLI_TRY(tsli_services_check_match(visible, &id, error));
    if (visible && visible->owner == services) {
        return TSLI_FAIL(error, TSL_ERROR_CONFLICT, "%s is provided already", id.name);
    }
    if (services->listings.count == TSL_SERVICES_MAX) {
        return TSLI_FAIL(error, TSL_ERROR_LIMIT, "a registry holds at most %d services", TSL_SERVICES_MAX);
    }
    if (!TSLI_ARRAY_RESERVE(&services->allocator, &services->listings, services->listings.count + 1)) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    service_provider *provider;
    TSLI_TRY(service_make(services, &id, service, desc, &provider, error));
    services->listings.items[services->listings.count++] = provider;
    tsli_services_index_add(&services->provider_index, &provider->id);
    tsli_services_refresh(services, &id);
    return TSL_OK;
}

tsl_status tsl_services_replace(tsl_services *services, const tsl_service_type *type, void *service,
                                const tsl_service_desc *desc, tsl_error *error) {
    size_t at;
    TSLI_TRY(service_find_own(services, type, &at, error));
    service_provider *old = service_at(services, at), *heir;
    /* It would be started a second time and then stopped. */
    if (old->started_at && old->service == service) {
        return TSLI_FAIL(error, TSL_ERROR_STATE, "%s is running, and cannot replace itself", old->id.name);
    }
    TSLI_TRY(service_make(services, &old->id, service, desc, &heir, error));
    tsl_status status = old->started_at ? tsli_services_start_heir(heir, old, error) : TSL_OK;
    if (status != TSL_OK) {
        service_release(heir);
        return status;
    }
    services->listings.items[at] = heir;
    tsli_services_index_remove(&services->provider_index, &old->id);
    tsli_services_index_add(&services->provider_index, &heir->id);
    tsli_services_refresh(services, &heir->id);
    tsli_services_stop_one(old);
    service_release(old);
    return TSL_OK;
}

tsl_status tsl_services_remove(tsl_services *services, const tsl_service_type *type, tsl_error *error) {
    size_t at;
    TSLI_TRY(service_find_own(services, type, &at, error));
    service_provider *provider = service_at(services, at);
    const service_provider *user = service_dependant(services, provider);
    const service_provider *beneath = tsli_services_nearest(services->parent, &provider->id);
    if (user &&
        !(beneath && service_is_ready(beneath) && tsli_services_check_match(beneath, &provider->id, NULL) == TSL_OK)) {
        return TSLI_FAIL(error, TSL_ERROR_STATE, "%s is required by %s, which is running", provider->id.name,
                         user->id.name);
    }
    services->listings.count--;
    void **listing = &services->listings.items[at];
    memmove(listing, listing + 1, (services->listings.count - at) * sizeof *listing);
    tsli_services_index_remove(&services->provider_index, &provider->id);
    tsli_services_refresh(services, &provider->id);
    tsli_services_stop_one(provider);
    service_release(provider);
    return TSL_OK;
}

/* ---- Registries ---- */

tsl_status tsl_services_create(const tsl_services_desc *desc, tsl_services **services, tsl_error *error) {
    static const tsl_services_calls calls = {.provide = tsl_services_provide,
                                             .replace = tsl_services_replace,
                                             .remove = tsl_services_remove,
                                             .get = tsl_services_get,
                                             .bind = tsl_services_bind,
                                             .inject = tsl_services_inject};
    static const tsl_services_desc defaults = {0};
    if (!services) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "services must not be null");
    }
    desc = desc ? desc : &defaults;
    TSLI_TRY(TSLI_CHECK_RESERVED(desc, "desc", error));
    if (desc->parent) {
        TSLI_TRY(tsli_services_check_open(desc->parent, error));
    }
    size_t depth = 1;
    for (const tsl_services *ancestor = desc->parent; ancestor; ancestor = ancestor->parent) {
        depth++;
    }
    if (depth > TSL_SERVICES_MAX_DEPTH) {
        return TSLI_FAIL(error, TSL_ERROR_LIMIT, "registries nest at most %d deep", TSL_SERVICES_MAX_DEPTH);
    }
    tsl_allocator allocator;
    TSLI_TRY(tsli_allocator_init(&allocator, desc->allocator, error));
    tsl_services *made = tsli_allocate(&allocator, 1, sizeof *made);
    if (!made) {
        return TSLI_OUT_OF_MEMORY(error);
    }
    *made = (tsl_services){.calls = &calls, .allocator = allocator, .parent = desc->parent};
    if (made->parent) {
        made->link = &made->parent->first_child;
        made->next_sibling = *made->link;
        *made->link = made;
        if (made->next_sibling) {
            made->next_sibling->link = &made->next_sibling;
        }
    }
    *services = made;
    return TSL_OK;
}

static void services_leave_parent(tsl_services *services) {
    *services->link = services->next_sibling;
    if (services->next_sibling) {
        services->next_sibling->link = services->link;
    }
    services->parent = services->next_sibling = NULL;
}

void tsl_services_destroy(tsl_services *services) {
    if (tsl_services_stop(services, NULL) != TSL_OK) {
        return;
    }
    while (services->first_child) {
        tsl_services *child = services->first_child;
        services_leave_parent(child);
        tsli_services_refresh(child, NULL);
    }
    if (services->parent) {
        services_leave_parent(services);
    }
    tsl_allocator allocator = services->allocator;
    for (size_t i = 0; i < services->listings.count; i++) {
        service_release(service_at(services, i));
    }
    while (services->slots) {
        service_slot *slot = services->slots;
        services->slots = slot->next;
        tsli_release(&allocator, slot, 1, sizeof *slot);
    }
    TSLI_ARRAY_RELEASE(&allocator, &services->listings);
    tsli_release(&allocator, services, 1, sizeof *services);
}
