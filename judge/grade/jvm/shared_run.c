/* What SharedRun.java cannot do in Java. Above all, it hears of each identity hash: those differ from a
   fresh JVM's, and decide the order of a HashSet of enums or arrays. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "jni.h"

#define REPORTS 3

jint JVM_IHashCode(JNIEnv *, jobject);

static jclass listener;
static jmethodID hashed;

static jint hash_code(JNIEnv *env, jobject object) {
    if (object) (*env)->CallStaticVoidMethod(env, listener, hashed, object);
    if ((*env)->ExceptionCheck(env)) _exit(1);
    return JVM_IHashCode(env, object);
}

static jint identity_hash_code(JNIEnv *env, jclass system, jobject object) { return hash_code(env, object); }

static void stand_in(JNIEnv *env, const char *owner, JNINativeMethod method) {
    if ((*env)->RegisterNatives(env, (*env)->FindClass(env, owner), &method, 1)) _exit(1);
}

JNIEXPORT void Java_SharedRun_watchHashes(JNIEnv *env, jclass runner) {
    listener = (*env)->NewGlobalRef(env, runner);
    hashed = (*env)->GetStaticMethodID(env, runner, "hashed", "(Ljava/lang/Object;)V");
    stand_in(env, "java/lang/Object", (JNINativeMethod){"hashCode", "()I", hash_code});
    stand_in(env, "java/lang/System",
             (JNINativeMethod){"identityHashCode", "(Ljava/lang/Object;)I", identity_hash_code});
}

/* After that much CPU time, SIGPROF ends the JVM. */
JNIEXPORT void Java_SharedRun_startClock(JNIEnv *env, jclass runner, jint ms) {
    if (setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {ms / 1000, ms % 1000 * 1000}}, NULL)) _exit(1);
}

/* With the JVM's CPU time and peak memory so far. */
JNIEXPORT void Java_SharedRun_report(JNIEnv *env, jclass runner, jboolean ended_well, jlong printed) {
    struct rusage used;
    if (getrusage(RUSAGE_SELF, &used)) _exit(1);
    dprintf(REPORTS, "%d %lld %lld %ld\n", ended_well, (long long) printed, (long long) clock(), used.ru_maxrss);
}

/* Made by the JDK's own private method, so that it buffers and encodes as System.out does. */
JNIEXPORT jobject Java_SharedRun_standardStream(JNIEnv *env, jclass runner, jobject stream, jstring encoding) {
    jclass system = (*env)->FindClass(env, "java/lang/System");
    jmethodID make = (*env)->GetStaticMethodID(
        env, system, "newPrintStream", "(Ljava/io/OutputStream;Ljava/lang/String;)Ljava/io/PrintStream;");
    if (!make) {
        (*env)->ExceptionClear(env);
        make = (*env)->GetStaticMethodID(
            env, system, "newPrintStream", "(Ljava/io/FileOutputStream;Ljava/lang/String;)Ljava/io/PrintStream;");
    }
    return make ? (*env)->CallStaticObjectMethod(env, system, make, stream, encoding) : NULL;
}

/* The message of a ClassCastException names the loader. */
JNIEXPORT void Java_SharedRun_nameAsUsual(JNIEnv *env, jobject loader) {
    jclass kind = (*env)->FindClass(env, "java/lang/ClassLoader");
    jfieldID name = (*env)->GetFieldID(env, kind, "nameAndId", "Ljava/lang/String;");
    if (name) (*env)->SetObjectField(env, loader, name, (*env)->NewStringUTF(env, "'app'"));
}
