/* From a type to its provider: by name, or through a slot. */
#include "core/hash.h"
#include "services/registry.h"

#include <string.h>

tsl_status tsli_services_check_type(const tsl_service_type *type, service_id *id, tsl_error *error) {
    if (!type || !type->name || !type->name[0]) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "a service needs a type with a name");
    }
    TSLI_TRY(TSLI_CHECK_RESERVED(type, "type", error));
    size_t length = strlen(type->name);
    if (length > TSL_SERVICES_MAX_NAME) {
        return TSLI_FAIL(error, TSL_ERROR_LIMIT, "a service's name has at most %d bytes, unlike %s",
                         TSL_SERVICES_MAX_NAME, type->name);
    }
    id->hash = (uint32_t)tsli_hash_bytes(type->name, length, 0);
    id->version = type->version;
    id->size = type->size;
    memcpy(id->name, type->name, length + 1);
    return TSL_OK;
}

static bool service_same_shape(const service_id *a, const service_id *b) {
    return a->version == b->version && a->size == b->size;
}

service_provider *tsli_services_nearest(const tsl_services *services, const service_id *id) {
    for (; services; services = services->parent) {
        service_id *found = tsli_services_index_next(&(service_search){services->provider_index, id, 0});
        if (found) {
            return (service_provider *)found;
        }
    }
    return NULL;
}

tsl_status tsli_services_check_match(const service_provider *provider, const service_id *id, tsl_error *error) {
    if (!provider || service_same_shape(&provider->id, id)) {
        return TSL_OK;
    }
    if (provider->id.version != id->version) {
        return TSLI_FAIL(error, TSL_ERROR_VERSION, "%s is provided as version %lu, not %lu", id->name,
                         (unsigned long)provider->id.version, (unsigned long)id->version);
    }
    return TSLI_FAIL(error, TSL_ERROR_VERSION, "%s is provided with size %lu, not %lu", id->name,
                     (unsigned long)provider->id.size, (unsigned long)id->size);
}

tsl_status tsl_services_get(const tsl_services *services, const tsl_service_type *type, void **service,
                            tsl_error *error) {
    if (!services || !service) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "services and service must not be null");
    }
    service_id id;
    TSLI_TRY(tsli_services_check_type(type, &id, error));
    const service_provider *provider = tsli_services_nearest(services, &id);
    if (!provider) {
        return TSLI_FAIL(error, TSL_ERROR_NOT_FOUND, "%s is not provided", id.name);
    }
    TSLI_TRY(tsli_services_check_match(provider, &id, error));
    *service = provider->service;
    return TSL_OK;
}

/* ---- Slots ---- */

static void service_aim_slot(const tsl_services *services, service_slot *slot) {
    service_provider *provider = tsli_services_nearest(services, &slot->id);
    slot->provider = provider && service_same_shape(&provider->id, &slot->id) ? provider : NULL;
    slot->service = slot->provider ? provider->service : NULL;
}

tsl_status tsli_services_slot(tsl_services *services, const service_id *id, service_slot **slot, tsl_error *error) {
    TSLI_TRY(tsli_services_check_match(tsli_services_nearest(services, id), id, error));
    service_search search = {services->slot_index, id, 0};
    service_slot *found;
    do {
        found = (service_slot *)tsli_services_index_next(&search);
    } while (found && !service_same_shape(&found->id, id));
    if (!found) {
        found = tsli_allocate(&services->allocator, 1, sizeof *found);
        if (!found) {
            return TSLI_OUT_OF_MEMORY(error);
        }
        *found = (service_slot){.next = services->slots, .id = *id};
        services->slots = found;
        tsli_services_index_add(&services->slot_index, &found->id);
        service_aim_slot(services, found);
    }
    *slot = found;
    return TSL_OK;
}

/* Returns whether there were any. */
static bool service_aim_slots(tsl_services *services, const service_id *id) {
    if (!id) {
        for (service_slot *slot = services->slots; slot; slot = slot->next) {
            service_aim_slot(services, slot);
        }
        return services->slots != NULL;
    }
    bool has_any = false;
    service_search search = {services->slot_index, id, 0};
    for (service_id *found; (found = tsli_services_index_next(&search)) != NULL; has_any = true) {
        service_aim_slot(services, (service_slot *)found);
    }
    return has_any;
}

void tsli_services_refresh(tsl_services *services, const service_id *id) {
    bool may_have_fields = service_aim_slots(services, id) && services->last_started;
    for (size_t i = 0; may_have_fields && i < services->listings.count; i++) {
        if (service_at(services, i)->started_at) {
            tsli_services_fill_fields(service_at(services, i));
        }
    }
    for (tsl_services *child = services->first_child; child; child = child->next_sibling) {
        tsli_services_refresh(child, id);
    }
}

tsl_status tsl_services_bind(tsl_services *services, const tsl_service_type *type, tsl_service_slot *slot,
                             tsl_error *error) {
    if (!services || !slot) {
        return TSLI_FAIL(error, TSL_ERROR_ARGUMENT, "services and slot must not be null");
    }
    service_id id;
    service_slot *found;
    TSLI_TRY(tsli_services_check_type(type, &id, error));
    TSLI_TRY(tsli_services_slot(services, &id, &found, error));
    *slot = &found->service;
    return TSL_OK;
}
