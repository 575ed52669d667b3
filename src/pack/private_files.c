/* What lies in a build folder without being meant for players. */
#include "walk.h"

static const char private_key[] = "a private key", settings[] = "may hold passwords", symbols[] = "debug symbols";

static const struct {
    const char *reason, *patterns;
} by_name[] = {
    {"version control", ".git .gitignore .gitattributes .gitmodules .gitkeep .github .gitlab-ci.yml CVS .svn _svn .hg "
                        ".hgignore .hgtags .bzr .jj _darcs _FOSSIL_ .fslckout .plastic .p4config .p4ignore"},
    {"an editor's or a file manager's",
     ".vs .vscode .idea .fleet .zed .cursor .claude .windsurf .history .ccls-cache .clangd .editorconfig "
     "*.code-workspace *.sublime-project "
     "*.sublime-workspace *.suo *proj.user *.swp .*.sw[no] *~ .#* #*# .DS_Store __MACOSX Thumbs.db"},
    {settings, ".env .env.* .env-* .env_* .envrc export_credentials.cfg .netrc _netrc .npmrc .pypirc .git-credentials "
               ".aws .docker butler_creds"},
    {private_key, ".ssh .gnupg secring.gpg id_rsa id_dsa id_ecdsa id_ecdsa_sk id_ed25519 id_ed25519_sk "
                  "*.pfx *.p12 *.pvk *.snk *.ppk *.jks *.keystore"},
    {symbols, "*.pdb *.ipdb *.iobj *.ilk *.dSYM .debug *.debug *.dbg *.dwo *.dwp *.dll.mdb *.exe.mdb "
              "*_BurstDebugInformation_DoNotShip *_ButDontShipItWithYourGame"},
};

/* Its armour is followed by the key, usually after a line break, which a JSON string spells out. Source code that only
 * handles keys has a quote there. */
static bool has_armoured_key(const char *text) {
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (const char *begin = text; (begin = strstr(begin, "-----BEGIN ")); begin++) {
        const char *label = begin + strlen("-----BEGIN "), *end = label + strspn(label, "ABCDEFGHIJKLMNOPQRSTUVWXYZ ");
        if (strstr(pack_copy(label, (size_t)(end - label)), "PRIVATE KEY") && strncmp(end, "-----", 5) == 0) {
            end += 5 + strspn(end + 5, " ");
            if (strspn(end, base64) >= 40 || !*end || *end == '\r' || *end == '\n' ||
                (*end == '\\' && end[1] && end[2] != '"' && end[2] != '\'')) {
                return true;
            }
        }
    }
    return false;
}

/* In DER, a private key is a sequence that starts with its version, 0 or 1; or if it is encrypted, with a sequence that
 * names a scheme of PKCS #5. A certificate starts with a sequence that has neither. */
static bool is_der_key(const uint8_t *bytes, size_t size) {
    static const uint8_t pkcs5[] = {0x06, 0x09, 0x2A, 0x86, 0x48, 0x86, 0xF7, 0x0D, 0x01, 0x05};
    size_t header = bytes[1] == 0x82 ? 4 : bytes[1] == 0x81 ? 3 : 2;
    size_t length = header == 4 ? (size_t)bytes[2] << 8 | bytes[3] : bytes[header - 1];
    const uint8_t *first = bytes + header;
    bool is_plain = first[0] == 2 && first[1] == 1 && first[2] <= 1;
    bool is_encrypted = first[0] == 0x30 && memcmp(first + 2, pkcs5, sizeof pkcs5) == 0;
    return bytes[0] == 0x30 && size == header + length && (is_plain || is_encrypted);
}

/* PowerShell writes text as UTF-16. All that is looked for here is ASCII, which is every other byte of that. */
static size_t narrow(char *text, size_t size) {
    if (size < 2 || memcmp(text, "\xFF\xFE", 2) != 0) {
        return size;
    }
    for (size_t i = 1; i < size / 2; i++) {
        text[i - 1] = text[2 * i];
    }
    return size / 2 - 1;
}

/* Games have files of their own that end in .key, .pem, .env and .sym, so for those the contents decide. */
static const char *by_contents(const char *name, const char *source) {
    char text[1 << 14];
    FILE *file = fopen(source, "rb");
    size_t size = file ? fread(text, 1, sizeof text - 1, file) : 0;
    if (file) {
        fclose(file);
    }
    /* A longer file is a script or an asset that only has a key in it, and the game would break without it. */
    bool is_short = size < sizeof text - 1;
    size = narrow(text, size);
    text[size] = '\0';
    bool is_text = strlen(text) == size;
    if ((is_text && (is_short || pack_matches(name, "*.pem *.key *.asc")) && has_armoured_key(text)) ||
        (size >= 32 && (is_der_key((const uint8_t *)text, size) || memcmp(text, "PuTTY-User-Key-File-", 20) == 0))) {
        return private_key;
    }
    if (is_text && pack_matches(name, "*.env") && strchr(text, '=')) {
        return settings;
    }
    return pack_matches(name, "*.sym") && strncmp(text, "MODULE ", 7) == 0 ? symbols : NULL;
}

const char *pack_why_private(const char *name, const char *source) {
    if (source) {
        return by_contents(name, source);
    }
    for (size_t i = 0; i < CLI_COUNT(by_name); i++) {
        if (pack_matches(name, by_name[i].patterns)) {
            return by_name[i].reason;
        }
    }
    return NULL;
}
