/* A registry from which the parts of a game get each other by type. Manual: docs/services.md.
 *
 * C and C++ programs use the macros at the end, which check pointer types and need nothing linked, so a plug-in can use
 * them. The functions are for creating, starting and stopping, and for bindings. A registry never owns a service.
 *
 * Threads: tsl_services_get, and reading references, may run at once on any threads. Every other call needs the
 * registry to itself, with its ancestors and all their descendants.
 */
#ifndef TASSEL_SERVICES_H
#define TASSEL_SERVICES_H

#include <tassel/core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TSL_SERVICES_MAX 1024     /* services in one registry, and needs of one component */
#define TSL_SERVICES_MAX_DEPTH 64 /* registries from the root to a child */
#define TSL_SERVICES_MAX_NAME 63  /* bytes */

typedef struct tsl_services tsl_services;

/* A service is found by its name. Its version and size must then be those asked for, or the call gives
 * TSL_ERROR_VERSION. Addresses play no part, so every shared library may have its own copy of this. */
typedef struct tsl_service_type {
    const char *name;
    size_t size; /* 0 for an opaque type */
    uint32_t version;
    uint32_t reserved[3];
} tsl_service_type;

/* Where a registry keeps the current pointer to a service, which is null while it sees none of that type. */
typedef void *const *tsl_service_slot;

enum {
    TSL_SERVICE_IS_OPTIONAL = 1, /* may be absent, and the field then gets null */
    TSL_SERVICE_AS_SLOT = 2,     /* the field gets the tsl_service_slot, not the pointer */
    TSL_SERVICE_NO_FIELD = 4     /* fills nothing: only checks for the service, and starts after it */
};

/* One service that a component needs. */
typedef struct tsl_service_need {
    const tsl_service_type *type;
    size_t offset; /* of the field in the component */
    uint32_t flags;
    uint32_t reserved[3];
} tsl_service_need;

/* What goes with a provided service. Hooks may get, bind and inject; any other call gives them TSL_ERROR_STATE, and
 * they must not destroy a registry. A plug-in's services must be removed before it is unloaded. */
typedef struct tsl_service_desc {
    const tsl_service_need *needs; /* copied; injected just before `start`, and kept current while the service runs */
    size_t need_count;
    tsl_status (*start)(void *component, tsl_error *error); /* `error` is never null; its message may say why not */
    void (*stop)(void *component);
    void *component; /* has the fields and goes to the hooks; null means the service itself */
    void *reserved[7];
} tsl_service_desc;

typedef struct tsl_services_desc {
    const tsl_allocator *allocator;
    tsl_services *parent; /* supplies whatever this registry does not provide itself */
    void *reserved[6];
} tsl_services_desc;

/* A null desc is an all-zero one. */
TSL_API TSL_NODISCARD tsl_status tsl_services_create(const tsl_services_desc *desc, tsl_services **services,
                                                     tsl_error *error);

/* Stops it first. Its children stay, without a parent. Null is ignored. */
TSL_API void tsl_services_destroy(tsl_services *services);

/* Adds a service, or overrides an ancestor's, which must be of the same version and size. It is visible at once, and
 * runs from the next tsl_services_start. `desc` may be null. TSL_ERROR_CONFLICT if this registry has the name already.
 */
TSL_API TSL_NODISCARD tsl_status tsl_services_provide(tsl_services *services, const tsl_service_type *type,
                                                      void *service, const tsl_service_desc *desc, tsl_error *error);

/* Puts a service in the place of one that this registry provides. If the old one is running, the new one is started,
 * then takes over, and then the old one is stopped; if the start fails, the old one stays. */
TSL_API TSL_NODISCARD tsl_status tsl_services_replace(tsl_services *services, const tsl_service_type *type,
                                                      void *service, const tsl_service_desc *desc, tsl_error *error);

/* Stops and removes a service that this registry provides. TSL_ERROR_STATE if a running service requires it, and no
 * running one of an ancestor's would take its place. */
TSL_API TSL_NODISCARD tsl_status tsl_services_remove(tsl_services *services, const tsl_service_type *type,
                                                     tsl_error *error);

/* The service of this registry, or else of its nearest ancestor that has one. TSL_ERROR_NOT_FOUND if none has. */
TSL_API TSL_NODISCARD tsl_status tsl_services_get(const tsl_services *services, const tsl_service_type *type,
                                                  void **service, tsl_error *error);

/* A slot that follows every later provide, replace and remove, here or in an ancestor, until this registry is
 * destroyed. The service need not be there yet. Only the first call for a type allocates. */
TSL_API TSL_NODISCARD tsl_status tsl_services_bind(tsl_services *services, const tsl_service_type *type,
                                                   tsl_service_slot *slot, tsl_error *error);

/* Fills a component's fields, once. If required services are missing it fills none, and TSL_ERROR_NOT_FOUND names them
 * all, as far as the message has room; it counts the rest. */
TSL_API TSL_NODISCARD tsl_status tsl_services_inject(tsl_services *services, void *component,
                                                     const tsl_service_need *needs, size_t count, tsl_error *error);

/* Starts this registry's services that are not running, each after those it needs, and otherwise in the order provided.
 * Before any hook runs it refuses, by name, missing services (TSL_ERROR_NOT_FOUND), a cycle (TSL_ERROR_CONFLICT), and a
 * need for an ancestor's service that has yet to start (TSL_ERROR_STATE). If a hook fails, those that this call started
 * are stopped, and the hook's status comes back. */
TSL_API TSL_NODISCARD tsl_status tsl_services_start(tsl_services *services, tsl_error *error);

/* Stops the children's services and then its own, each before those it needs, and otherwise the last started first. */
TSL_API TSL_NODISCARD tsl_status tsl_services_stop(tsl_services *services, tsl_error *error);

/* Every registry begins with a pointer to this table, through which the macros reach the library that made it. */
typedef struct tsl_services_calls {
    tsl_status (*provide)(tsl_services *, const tsl_service_type *, void *, const tsl_service_desc *, tsl_error *);
    tsl_status (*replace)(tsl_services *, const tsl_service_type *, void *, const tsl_service_desc *, tsl_error *);
    tsl_status (*remove)(tsl_services *, const tsl_service_type *, tsl_error *);
    tsl_status (*get)(const tsl_services *, const tsl_service_type *, void **, tsl_error *);
    tsl_status (*bind)(tsl_services *, const tsl_service_type *, tsl_service_slot *, tsl_error *);
    tsl_status (*inject)(tsl_services *, void *, const tsl_service_need *, size_t, tsl_error *);
    void (*reserved[10])(void);
} tsl_services_calls;

#ifdef __cplusplus
}
#endif

/* ---- Typed services (C11 or C++11) ---- */

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names */

/* Declares, at file scope, the service `name` as a `Type *`, and with it:
 *     name_service_id  its tsl_service_type
 *     name_ref         a cached reference
 *     name_deref(r)    the service behind a bound reference now, or null */
#define TSL_SERVICE_DECLARE(name, Type, version) TSL_SERVICE_DECLARE_(name, Type, version, sizeof(Type))
#define TSL_SERVICE_DECLARE_OPAQUE(name, Type, version) TSL_SERVICE_DECLARE_(name, Type, version, 0)

/* The functions above, by a declared name. `service` is a `Type *`, `out` a `Type **` and `ref` a `name_ref *`;
 * anything else, `void *` too, does not compile. Each argument is evaluated once. A null registry gives
 * TSL_ERROR_ARGUMENT. */
#define TSL_SERVICE_PROVIDE(services, name, service, ...) \
    name##_provide_(services, TSL_SERVICE_ONLY_(name##_service_type *, service), __VA_ARGS__)
#define TSL_SERVICE_REPLACE(services, name, service, ...) \
    name##_replace_(services, TSL_SERVICE_ONLY_(name##_service_type *, service), __VA_ARGS__)
#define TSL_SERVICE_REMOVE(services, name, error) tsl_services_remove_(services, &name##_service_id, error)
#define TSL_SERVICE_GET(services, name, out, error) \
    name##_get_(services, TSL_SERVICE_ONLY_(name##_service_type **, out), error)
#define TSL_SERVICE_BIND(services, name, ref, error) name##_bind_(services, TSL_SERVICE_ONLY_(name##_ref *, ref), error)

/* `needs` is an array; a pointer does not compile. Nothing checks that `component` has the type that they name. */
#define TSL_SERVICE_INJECT(services, component, needs, error) \
    tsl_services_inject_(services, component, needs, TSL_SERVICE_COUNT_(needs), error)

/* Initialisers of a tsl_service_need. The field is a `Type *` or a `name_ref`; anything else does not compile. */
/* clang-format off */
#define TSL_SERVICE_REQUIRED(Component, field, name) \
    {&name##_service_id, offsetof(Component, field), TSL_SERVICE_FIELD_(Component, field, name), {0}}
#define TSL_SERVICE_OPTIONAL(Component, field, name) \
    {&name##_service_id, offsetof(Component, field), TSL_SERVICE_FIELD_(Component, field, name) | TSL_SERVICE_IS_OPTIONAL, {0}}
#define TSL_SERVICE_AFTER(name) {&name##_service_id, 0, TSL_SERVICE_NO_FIELD, {0}}
/* clang-format on */

/* Names that end in an underscore are the workings of the macros above, and may change. */

#ifdef __cplusplus
template <class Pointer> inline Pointer tsl_service_only_(Pointer pointer) {
    return pointer;
}
template <class Type, class Ref> char (&tsl_service_field_(Type **))[1];
template <class Type, class Ref> char (&tsl_service_field_(Ref *))[1 + TSL_SERVICE_AS_SLOT];
#define TSL_SERVICE_CAST_(Type, pointer) static_cast<Type>(pointer)
#define TSL_SERVICE_ONLY_(Pointer, pointer) tsl_service_only_<Pointer>(pointer)
#define TSL_SERVICE_FIELD_(Component, field, name) \
    (sizeof(tsl_service_field_<name##_service_type, name##_ref>(&static_cast<Component *>(nullptr)->field)) - 1)
#else
/* With no default, a wrong type is an error, where passing it would only be a warning. */
#define TSL_SERVICE_CAST_(Type, pointer) ((Type)(pointer))
#define TSL_SERVICE_ONLY_(Pointer, pointer) _Generic((pointer), Pointer : (pointer))
#define TSL_SERVICE_FIELD_(Component, field, name) \
    _Generic(&((Component *)0)->field, name##_service_type * * : 0, name##_ref * : TSL_SERVICE_AS_SLOT)
#endif

/* A pointer is smaller than one need, and would count as none. */
#define TSL_SERVICE_COUNT_(needs) \
    (sizeof(needs) / sizeof((needs)[0]) * sizeof(char[sizeof(needs) < sizeof((needs)[0]) ? -1 : 1]))

#if defined(__GNUC__) || defined(__clang__)
#define TSL_SERVICE_STATIC_ static __attribute__((unused))
#else
#define TSL_SERVICE_STATIC_ static
#endif

#define TSL_SERVICE_CALL_(services, error, function, arguments) \
    ((services) ? tsl_services_calls_of_(services)->function arguments : tsl_services_refuse_null_(error))

TSL_SERVICE_STATIC_ inline const tsl_services_calls *tsl_services_calls_of_(const void *s_) {
    return *TSL_SERVICE_CAST_(const tsl_services_calls *const *, s_);
}

TSL_SERVICE_STATIC_ inline tsl_status tsl_services_refuse_null_(tsl_error *e_) {
    const tsl_error refusal_ = {TSL_ERROR_ARGUMENT, 0, 0, "services must not be null", {0}};
    if (e_) {
        *e_ = refusal_;
    }
    return TSL_ERROR_ARGUMENT;
}

TSL_SERVICE_STATIC_ inline tsl_status tsl_services_remove_(tsl_services *s_, const tsl_service_type *t_,
                                                           tsl_error *e_) {
    return TSL_SERVICE_CALL_(s_, e_, remove, (s_, t_, e_));
}

TSL_SERVICE_STATIC_ inline tsl_status tsl_services_inject_(tsl_services *s_, void *c_, const tsl_service_need *needs_,
                                                           size_t n_, tsl_error *e_) {
    return TSL_SERVICE_CALL_(s_, e_, inject, (s_, c_, needs_, n_, e_));
}

#define TSL_SERVICE_DECLARE_(name, Type, version, size)                                                         \
    typedef Type name##_service_type;                                                                           \
    typedef struct name##_ref {                                                                                 \
        tsl_service_slot slot;                                                                                  \
    } name##_ref;                                                                                               \
    TSL_SERVICE_STATIC_ const tsl_service_type name##_service_id = {#name, size, version, {0}};                 \
    TSL_SERVICE_STATIC_ inline name##_service_type *name##_deref(name##_ref r_) {                               \
        return TSL_SERVICE_CAST_(name##_service_type *, *r_.slot);                                              \
    }                                                                                                           \
    TSL_SERVICE_STATIC_ inline tsl_status name##_provide_(tsl_services *s_, name##_service_type *p_,            \
                                                          const tsl_service_desc *d_, tsl_error *e_) {          \
        return TSL_SERVICE_CALL_(s_, e_, provide, (s_, &name##_service_id, p_, d_, e_));                        \
    }                                                                                                           \
    TSL_SERVICE_STATIC_ inline tsl_status name##_replace_(tsl_services *s_, name##_service_type *p_,            \
                                                          const tsl_service_desc *d_, tsl_error *e_) {          \
        return TSL_SERVICE_CALL_(s_, e_, replace, (s_, &name##_service_id, p_, d_, e_));                        \
    }                                                                                                           \
    TSL_SERVICE_STATIC_ inline tsl_status name##_get_(const tsl_services *s_, name##_service_type **p_,         \
                                                      tsl_error *e_) {                                          \
        void *found_ = NULL;                                                                                    \
        tsl_status status_ = TSL_SERVICE_CALL_(s_, e_, get, (s_, &name##_service_id, p_ ? &found_ : NULL, e_)); \
        if (status_ == TSL_OK && p_) {                                                                          \
            *p_ = TSL_SERVICE_CAST_(name##_service_type *, found_);                                             \
        }                                                                                                       \
        return status_;                                                                                         \
    }                                                                                                           \
    TSL_SERVICE_STATIC_ inline tsl_status name##_bind_(tsl_services *s_, name##_ref *r_, tsl_error *e_) {       \
        return TSL_SERVICE_CALL_(s_, e_, bind, (s_, &name##_service_id, r_ ? &r_->slot : NULL, e_));            \
    }                                                                                                           \
    struct name##_ref
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
