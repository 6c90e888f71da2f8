/*
 * The only C++: RapidJSON is the one streaming parser in Debian 12 that takes comments and trailing
 * commas. It is all headers, and nothing here needs the C++ runtime.
 */
#include "format/json-scan.h"

#ifdef __SSE2__
#define RAPIDJSON_SSE2
#endif
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

namespace
{

/* A parse in place allocates nothing, and the default allocator would need the C++ runtime. */
struct NoAllocator {
    static void *
    Realloc(void *, size_t, size_t)
    {
        return nullptr;
    }

    static void
    Free(void *)
    {
    }

    static void *
    operator new(size_t) noexcept
    {
        return nullptr;
    }

    static void
    operator delete(void *)
    {
    }
};

/* clang-format off */
struct Relay : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Relay> {
    cel_json_listener_t listener;
    void *data;

    bool tell(cel_json_token_t token, const char *text = nullptr, size_t length = 0) const
    {
        return listener(data, token, text, length);
    }

    bool Null() { return tell(CEL_JSON_NULL); }
    bool Bool(bool flag) { return tell(flag ? CEL_JSON_TRUE : CEL_JSON_FALSE); }
    bool RawNumber(const char *text, size_t size, bool)
    {
        char *end = const_cast<char *>(text) + size, next = *end;
        *end = '\0';
        bool goes_on = tell(CEL_JSON_NUMBER, text, size);
        *end = next;
        return goes_on;
    }
    bool String(const char *text, size_t size, bool) { return tell(CEL_JSON_STRING, text, size); }
    bool Key(const char *text, size_t size, bool) { return tell(CEL_JSON_KEY, text, size); }
    bool StartObject() { return tell(CEL_JSON_OBJECT); }
    bool StartArray() { return tell(CEL_JSON_ARRAY); }
    bool EndObject(size_t) { return tell(CEL_JSON_END); }
    bool EndArray(size_t) { return tell(CEL_JSON_END); }
};
/* clang-format on */

} // namespace

const char *
cel_json_scan(const char *text, size_t size, char *scratch, cel_json_listener_t listener,
              void *data, size_t *offset)
{
    using namespace rapidjson;
    const unsigned flags = kParseInsituFlag | kParseCommentsFlag | kParseTrailingCommasFlag |
                           kParseNumbersAsStringsFlag;
    GenericReader<UTF8<>, UTF8<>, NoAllocator> reader;
    InsituStringStream stream(scratch);
    Relay relay;

    memcpy(scratch, text, size);
    memset(scratch + size, 0, CEL_JSON_PADDING);
    relay.listener = listener;
    relay.data = data;
    ParseResult result = reader.Parse<flags>(stream, relay);
    /* A NUL byte looks like the end. */
    if (!result.IsError() && stream.Tell() < size)
        result.Set(kParseErrorDocumentRootNotSingular, stream.Tell());
    *offset = result.Offset();
    if (result.Code() == kParseErrorTermination)
        return "";
    return result.IsError() ? GetParseError_En(result.Code()) : nullptr;
}
