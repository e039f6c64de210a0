R"list(
java/io/BufferedInputStream <clinit> <init> close fill getBufIfOpen getInIfOpen read read1
java/io/BufferedOutputStream <init> flush flushBuffer write
java/io/BufferedReader <clinit> <init> close ensureOpen fill read read1 readLine
java/io/BufferedWriter <clinit> <init> ensureOpen flushBuffer min newLine write
java/io/ByteArrayInputStream <clinit> <init> read
java/io/ByteArrayOutputStream <init> ensureCapacity reset toString write
java/io/DataInputStream <init> readByte readFully readInt readShort readUTF readUnsignedByte readUnsignedShort
java/io/DefaultFileSystem getFileSystem
java/io/File$PathStatus $values <clinit> <init>
java/io/File <clinit> <init> canRead compareTo equals exists getAbsolutePath getCanonicalFile getCanonicalPath getName getPath getPrefixLength hashCode isDirectory isInvalid normalizedList toString
java/io/FileCleanable <clinit> <init> register
java/io/FileDescriptor$1 <init> get getAppend getHandle set setAppend
java/io/FileDescriptor <clinit> <init> attach close closeAll registerCleanup set unregisterCleanup valid
java/io/FileInputStream$1 <init> close
java/io/FileInputStream <clinit> <init> available close open read
java/io/FileNotFoundException <init>
java/io/FileOutputStream$1 <init> close
java/io/FileOutputStream <clinit> <init> close open write
java/io/FileSystem <clinit> <init> getBooleanProperty
java/io/FilterInputStream <init> available close read
java/io/FilterOutputStream <init> close
java/io/IOException <init>
java/io/InputStream <init> read readNBytes
java/io/InputStreamReader <init> close read ready
java/io/ObjectStreamField <init>
java/io/OutputStream <init> flush
java/io/OutputStreamWriter <init> flush flushBuffer write
java/io/PrintStream <init> ensureOpen flush print println requireNonNull write writeln
java/io/PrintWriter <init>
java/io/RandomAccessFile$2 <init>
java/io/RandomAccessFile <clinit> <init> open read readFully seek
java/io/Reader <init> read
java/io/StringWriter <init> toString write
java/io/UnixFileSystem <clinit> <init> canonicalize compare fromURIPath getPathSeparator getSeparator hasBooleanAttributes hashCode isAbsolute isInvalid normalize prefixLength resolve
java/io/Writer <init> write
java/lang/AbstractStringBuilder <clinit> <init> append appendChars charAt checkRange checkRangeSIOOBE ensureCapacityInternal getBytes getChars getCoder inflate isLatin1 length newCapacity putStringAt setLength
java/lang/Boolean <clinit> <init> booleanValue equals getBoolean parseBoolean valueOf
java/lang/Byte <clinit>
java/lang/Character$CharacterCache <clinit>
java/lang/Character <clinit> <init> charCount charValue codePointAt digit getType isDigit isHighSurrogate isJavaIdentifierPart isJavaIdentifierStart isLetter isLetterOrDigit isSurrogate isUpperCase isWhitespace toLowerCase valueOf
java/lang/CharacterData <init> of
java/lang/CharacterData00 <clinit> <init> getProperties getType
java/lang/CharacterDataLatin1 <clinit> <init> digit getProperties getPropertiesEx getType isDigit isJavaIdentifierPart isJavaIdentifierStart isUpperCase isWhitespace toLowerCase toUpperCase toUpperCaseEx
java/lang/Class$1 <init> run
java/lang/Class$3 <init> run
java/lang/Class$AnnotationData <init>
java/lang/Class$Atomic <clinit> casAnnotationData casAnnotationType casReflectionData
java/lang/Class$ReflectionData <clinit> <init>
java/lang/Class <clinit> addAll annotationData arrayContentsEq asSubclass casAnnotationType copyConstructors copyFields copyMethods createAnnotationData descriptorString desiredAssertionStatus enumConstantDirectory forName getAnnotation getAnnotationType getClassData getClassLoader getClassLoader0 getComponentType getConstructor getConstructor0 getConstructors getDeclaredConstructor getDeclaredConstructors getDeclaredField getDeclaredFields getDeclaredMethod getDeclaredMethods getDeclaredPublicMethods getDeclaringClass getEnclosingClass getEnclosingMethodInfo getEnumConstantsShared getFactory getFields getGenericInfo getInterfaces getMethod getMethod0 getMethods getMethodsRecursive getModule getName getPackageName getPermittedSubclasses getProtectionDomain getReflectionFactory getResourceAsStream getSimpleBinaryName getSimpleName getSimpleName0 getTypeName getTypeParameters hasEnclosingMethodInfo isAnnotation isAnonymousClass isEnum isLocalClass isLocalOrAnonymousClass isSealed isTopLevelClass newInstance newReflectionData privateGetDeclaredConstructors privateGetDeclaredFields privateGetDeclaredMethods privateGetPublicFields privateGetPublicMethods protectionDomain reflectionData resolveName searchFields searchMethods
java/lang/ClassLoader$ParallelLoaders <clinit> isRegistered register
java/lang/ClassLoader <clinit> <init> checkCerts checkCreateClassLoader checkName compareCerts createOrGetClassLoaderValueMap defineClass defineClassSourceLocation definePackage findBootstrapClassOrNull findLoadedClass findNative getBuiltinAppClassLoader getBuiltinPlatformClassLoader getClassLoader getClassLoadingLock getName getNamedPackage getParent getPlatformClassLoader getResource getResourceAsStream getResources getSystemClassLoader getUnnamedModule initSystemClassLoader loadClass loadLibrary nameAndId postDefineClass preDefineClass registerAsParallelCapable trySetObjectField
java/lang/ClassNotFoundException <clinit> <init>
java/lang/ClassValue$Entry <clinit> <init>
java/lang/ClassValue$Identity <init>
java/lang/ClassValue$Version <init>
java/lang/ClassValue <clinit> <init>
java/lang/CompoundEnumeration <init> hasMoreElements next nextElement
java/lang/Double <clinit> <init> compare doubleToLongBits doubleValue isInfinite isNaN parseDouble valueOf
java/lang/Enum <init> equals getDeclaringClass hashCode name ordinal valueOf
java/lang/Error <init>
java/lang/Exception <init>
java/lang/Float <clinit> <init> isNaN valueOf
java/lang/Integer$IntegerCache <clinit>
java/lang/Integer <clinit> <init> compare compareTo equals formatUnsignedInt getChars getInteger hashCode highestOneBit intValue numberOfLeadingZeros parseInt stringSize toHexString toString toUnsignedString0 valueOf
java/lang/Iterable forEach
java/lang/Long$LongCache <clinit>
java/lang/Long <clinit> <init> compare getChars longValue signum stringSize toString valueOf
java/lang/Math <clinit> addExact floorDiv floorMod max min multiplyExact powerOfTwoD toIntExact
java/lang/Module$ArchivedData <clinit> <init> archive get
java/lang/Module$ReflectionData <clinit>
java/lang/Module <clinit> <init> allows canRead canUse defineModules findModule getClassLoader getDescriptor getName implAddEnableNativeAccess implAddExports implAddExportsOrOpens implAddOpens implAddReads implIsExportedOrOpen initExports initExportsAndOpens isExported isNamed isReflectivelyExportedOrOpen isStaticallyExportedOrOpen lambda$implAddExportsOrOpens$0
java/lang/ModuleLayer$Controller <init> layer
java/lang/ModuleLayer <clinit> <init> bindToLoader boot checkConfiguration checkGetClassLoaderPermission configuration defineModules empty getServicesCatalog layers parents
java/lang/NamedPackage <init>
java/lang/Number <init>
java/lang/Object <init> equals
java/lang/Package$VersionInfo <clinit> <init> getInstance
java/lang/Package <init>
java/lang/PublicMethods$Key <clinit> <init> hashCode matches
java/lang/PublicMethods$MethodList <init> filter getMostSpecific length merge
java/lang/PublicMethods <init> merge toArray
java/lang/ReflectiveOperationException <init>
java/lang/Runtime$Version <init> feature isSimpleNumber parse
java/lang/Runtime <clinit> <init> getRuntime loadLibrary0 version
java/lang/RuntimeException <init>
java/lang/RuntimePermission <init>
java/lang/Short$ShortCache <clinit>
java/lang/Short <clinit> <init> reverseBytes shortValue valueOf
java/lang/Shutdown$Lock <init>
java/lang/Shutdown <clinit> runHooks shutdown
java/lang/StrictMath <clinit>
java/lang/String$CaseInsensitiveComparator <init>
java/lang/String <clinit> <init> charAt chars checkBoundsBeginEnd checkBoundsOffCount checkIndex codePointAt coder compareTo concat contains decodeASCII encode encodeUTF8 endsWith equals equalsIgnoreCase format getBytes getBytesNoRepl getBytesNoRepl1 getChars hashCode indexOf isASCII isEmpty isLatin1 join lastIndexOf length matches newStringUTF8NoRepl rangeCheck regionMatches repeat replace replaceAll startsWith subSequence substring toCharArray toLowerCase toString toUpperCase trim value valueOf
java/lang/StringBuffer <clinit> <init> append setLength toString
java/lang/StringBuilder <init> append charAt getChars length setLength toString
java/lang/StringCoding hasNegatives implEncodeAsciiArray
java/lang/StringConcatHelper <clinit> checkOverflow initialCoder mix newArray newString prepend simpleConcat stringOf
java/lang/StringLatin1$CharsSpliterator <init> characteristics estimateSize tryAdvance
java/lang/StringLatin1 <clinit> canEncode charAt getChar getChars indexOf lastIndexOf newString regionMatchesCI replace toBytes toChars toLowerCase toUpperCase trim
java/lang/StringUTF16$CharsSpliterator <init> characteristics estimateSize tryAdvance
java/lang/StringUTF16 <clinit> charAt checkIndex compress length newBytesFor putCharSB toBytes toChars
java/lang/System$2 <init> addEnableNativeAccess addExports addOpens addReads casAnnotationType classData createOrGetClassLoaderValueMap decodeASCII defineClass defineModule defineUnnamedModule encodeASCII findBootstrapClassOrNull getAnnotationType getBytesNoRepl getConstantPool getDeclaredPublicMethods getEnumConstantsShared getRawClassAnnotations getServicesCatalog join layers newStringUTF8NoRepl stringConcatInitialCoder
java/lang/System <clinit> allowSecurityManager checkKey createProperties getProperties getProperty getSecurityManager initPhase1 initPhase2 initPhase3 lineSeparator loadLibrary newPrintStream setJavaLangAccess
java/lang/Terminator$1 <init>
java/lang/Terminator <clinit> setup
java/lang/Thread <clinit> <init> checkAccess exit getContextClassLoader getId getPriority getThreadGroup interrupted isAlive isDaemon isInterrupted nextThreadID run setContextClassLoader setDaemon setPriority start
java/lang/ThreadGroup <init> add addUnstarted checkAccess checkParentAccess getMaxPriority getParent remove threadTerminated
java/lang/ThreadLocal$ThreadLocalMap$Entry <init>
java/lang/ThreadLocal$ThreadLocalMap <init> cleanSomeSlots expungeStaleEntry getEntry getEntryAfterMiss nextIndex remove set setThreshold
java/lang/ThreadLocal <clinit> <init> createMap get getMap initialValue isPresent nextHashCode remove set setInitialValue
java/lang/Throwable <clinit> <init> fillInStackTrace getCause
java/lang/VersionProps <clinit> build init optional optionalOf parseVersionNumber parseVersionNumbers pre versionNumbers
java/lang/Void <clinit>
java/lang/WeakPairMap$Pair$Lookup <init> equals hashCode
java/lang/WeakPairMap$Pair$Weak$1 <init>
java/lang/WeakPairMap$Pair$Weak <init> equals first hashCode second
java/lang/WeakPairMap$Pair equals hashCode lookup weak
java/lang/WeakPairMap$WeakRefPeer <init>
java/lang/WeakPairMap <init> computeIfAbsent containsKeyPair expungeStaleAssociations get lambda$computeIfAbsent$0 putIfAbsent
java/lang/annotation/RetentionPolicy $values <clinit> <init> values
java/lang/constant/ClassDesc arrayType isClassOrInterface isPrimitive nested of ofDescriptor
java/lang/constant/ConstantDescs <clinit> ofConstantBootstrap
java/lang/constant/ConstantUtils <clinit> arrayDepth binaryToInternal dropLastChar skipOverFieldSignature validateBinaryClassName validateClassOrInterface validateMemberName verifyUnqualifiedClassName
java/lang/constant/DirectMethodHandleDesc$1 <clinit>
java/lang/constant/DirectMethodHandleDesc$Kind $values <clinit> <init> isVirtualMethod tableIndex values
java/lang/constant/DirectMethodHandleDescImpl$1 <clinit>
java/lang/constant/DirectMethodHandleDescImpl <init>
java/lang/constant/DynamicConstantDesc$AnonymousDynamicConstantDesc <init>
java/lang/constant/DynamicConstantDesc <init> ofNamed
java/lang/constant/MethodHandleDesc$1 <clinit>
java/lang/constant/MethodHandleDesc ofMethod
java/lang/constant/MethodTypeDesc of
java/lang/constant/MethodTypeDescImpl <init> insertParameterTypes
java/lang/constant/PrimitiveClassDescImpl <init>
java/lang/constant/ReferenceClassDescImpl <init> descriptorString
java/lang/invoke/DirectMethodHandle <clinit> <init> afIndex createFunction getFunction getNamedFunction internalMemberName make makePreparedLambdaForm maybeCompile preparedLambdaForm
java/lang/invoke/InvokerBytecodeGenerator$2 <clinit>
java/lang/invoke/InvokerBytecodeGenerator$ClassData <init>
java/lang/invoke/InvokerBytecodeGenerator <clinit> <init> addMethod assertStaticType bogusMethod classData classDataValues classFilePrologue className clinit emitIconstInsn emitImplicitConversion emitLoadInsn emitPushArgument emitPushArguments emitReferenceCast emitReturn emitReturnInsn emitStaticInvoke emitStoreInsn emitStoreResult generateCustomizedCode generateCustomizedCodeBytes getInternalName isStaticallyInvocable isStaticallyInvocableType isStaticallyNameable loadInsnOpcode loadMethod lookup lookupPregenerated maybeDump methodEpilogue methodPrologue refKindOpcode resolveFrom resolveInvokerMember setClassWriter storeInsnOpcode toByteArray
java/lang/invoke/Invokers <clinit> <init> basicInvoker cachedInvoker invokeBasicMethod setCachedInvoker
java/lang/invoke/LambdaForm$BasicType $values <clinit> <init> basicType basicTypeClass basicTypeSlots values
java/lang/invoke/LambdaForm$Kind $values <clinit> <init> values
java/lang/invoke/LambdaForm$Name <clinit> <init> index initIndex type useCount
java/lang/invoke/LambdaForm$NamedFunction <clinit> <init> intrinsicName member methodType returnType
java/lang/invoke/LambdaForm <clinit> <init> argument arguments compileToBytecode fixResult forceInterpretation internArgument lambdaName methodType normalize parameter parameterType prepare returnType uncustomize useCount
java/lang/invoke/MemberName$Factory <clinit> <init> resolve resolveOrFail resolveOrNull
java/lang/invoke/MemberName <clinit> <init> checkForTypeAlias clone flagsMods getDeclaringClass getFactory getFieldType getInvocationType getMethodOrFieldType getMethodType getModifiers getName getReferenceKind init initResolved isConstructor isField isFinal isInvocable isMethod isPrivate isProtected isResolved isStatic isVarargs testAllFlags testAnyFlags testFlags
java/lang/invoke/MethodHandle <clinit> <init> asType intrinsicName setVarargs type
java/lang/invoke/MethodHandleImpl$1 <init>
java/lang/invoke/MethodHandleImpl$Intrinsic $values <clinit> <init> values
java/lang/invoke/MethodHandleImpl <clinit>
java/lang/invoke/MethodHandleNatives <clinit> classData findMethodHandleType fixMethodType getCharType getVarHandleGuardMethodName linkMethod linkMethodImpl refKindHasReceiver varHandleOperationLinkerMethod
java/lang/invoke/MethodHandleStatics <clinit> debugEnabled traceLambdaForm
java/lang/invoke/MethodHandles$Lookup$ClassDefiner <clinit> <init> defineClass
java/lang/invoke/MethodHandles$Lookup$ClassFile <init> newInstanceNoCheck
java/lang/invoke/MethodHandles$Lookup$ClassOption $values <clinit> <init> optionsToFlag
java/lang/invoke/MethodHandles$Lookup <clinit> <init> checkAccess checkField checkMethodName checkSecurityManager checkSymbolicClass ensureInitialized findVarHandle fixmods getFieldVarHandle getFieldVarHandleCommon isClassAccessible lookupClass lookupClassOrNull lookupModes makeHiddenClassDefiner previousLookupClass resolveOrFail resolveOrNull restrictProtectedReceiver
java/lang/invoke/MethodHandles <clinit> arrayElementVarHandle byteArrayViewVarHandle lookup privateLookupIn
java/lang/invoke/MethodType$ConcurrentWeakInternSet$WeakEntry <init> hashCode
java/lang/invoke/MethodType$ConcurrentWeakInternSet <init> add expungeStaleElements get
java/lang/invoke/MethodType <clinit> <init> appendParameterTypes basicType changeReturnType checkPtypes checkSlotCount equals erase form hashCode insertParameterTypes invokerType invokers makeImpl methodType parameterArray parameterCount parameterSlotCount parameterType ptypes returnType toMethodDescriptorString
java/lang/invoke/MethodTypeForm <clinit> <init> basicType cachedLambdaForm cachedMethodHandle canonicalize canonicalizeAll erasedType findForm parameterSlotCount setCachedLambdaForm setCachedMethodHandle
java/lang/invoke/StringConcatFactory$1 <init>
java/lang/invoke/StringConcatFactory$2 <init>
java/lang/invoke/StringConcatFactory$3 <init>
java/lang/invoke/StringConcatFactory <clinit>
java/lang/invoke/VarForm <init> getMemberName initMethodTypes resolveMemberName
java/lang/invoke/VarHandle$1 <init>
java/lang/invoke/VarHandle$2 <clinit>
java/lang/invoke/VarHandle$AccessDescriptor <init>
java/lang/invoke/VarHandle$AccessMode $values <clinit> <init> methodName valueFromMethodName values
java/lang/invoke/VarHandle$AccessType $values <clinit> <init> accessModeType allocateParameters fillParameters values
java/lang/invoke/VarHandle$TypesAndInvokers <init>
java/lang/invoke/VarHandle$VarHandleDesc$Kind $values <clinit> <init> values
java/lang/invoke/VarHandle <clinit> <init> accessModeType accessModeTypeUncached checkExactAccessMode getTypesAndInvokers hasInvokeExactBehavior isDirect
java/lang/invoke/VarHandleByteArrayAsInts$ArrayHandle <clinit> <init> accessModeTypeUncached get index set withInvokeExactBehavior
java/lang/invoke/VarHandleByteArrayAsInts$ByteArrayViewVarHandle <init>
java/lang/invoke/VarHandleByteArrayAsLongs$ArrayHandle <clinit> <init> withInvokeExactBehavior
java/lang/invoke/VarHandleByteArrayAsLongs$ByteArrayViewVarHandle <init>
java/lang/invoke/VarHandleGuards guard_LII_V guard_LIL_V guard_LI_I guard_LLL_Z guard_LL_V
java/lang/invoke/VarHandleInts$FieldInstanceReadOnly <clinit> <init>
java/lang/invoke/VarHandleInts$FieldInstanceReadWrite <clinit> <init>
java/lang/invoke/VarHandleReferences$Array <clinit> <init> runtimeTypeCheck setVolatile
java/lang/invoke/VarHandleReferences$FieldInstanceReadOnly <clinit> <init>
java/lang/invoke/VarHandleReferences$FieldInstanceReadWrite <clinit> <init> compareAndSet set weakCompareAndSet
java/lang/invoke/VarHandles <clinit> byteArrayViewHandle makeArrayElementHandle makeFieldHandle maybeAdapt
java/lang/module/Configuration <clinit> <init> empty modules parents reads
java/lang/module/ModuleDescriptor$1 <init> newConfiguration newExports newModuleDescriptor newOpens newProvides newRequires
java/lang/module/ModuleDescriptor$Builder <clinit> <init> build exports packages
java/lang/module/ModuleDescriptor$Exports <init> equals hashCode isQualified source targets
java/lang/module/ModuleDescriptor$Modifier $values <clinit> <init>
java/lang/module/ModuleDescriptor$Opens <init> equals isQualified source targets
java/lang/module/ModuleDescriptor$Provides <init> equals hashCode providers service
java/lang/module/ModuleDescriptor$Requires$Modifier $values <clinit> <init>
java/lang/module/ModuleDescriptor$Requires <clinit> <init> equals hashCode
java/lang/module/ModuleDescriptor$Version <init> parse takeNumber toString
java/lang/module/ModuleDescriptor <clinit> <init> equals exports hashCode isAutomatic isOpen modsHashCode name newModule opens packages provides uses version
java/lang/module/ModuleReference <init> descriptor location
java/lang/module/ResolvedModule <init> configuration equals hashCode name reads reference
java/lang/ref/Cleaner$1 <init> apply
java/lang/ref/Cleaner <clinit> <init> create register
java/lang/ref/PhantomReference <init>
java/lang/ref/Reference$1 <init>
java/lang/ref/Reference$ReferenceHandler <clinit> <init> ensureClassInitialized run
java/lang/ref/Reference <clinit> <init> clear enqueueFromPending get processPendingReferences refersTo refersToImpl
java/lang/ref/ReferenceQueue$Lock <init>
java/lang/ref/ReferenceQueue$Null <init>
java/lang/ref/ReferenceQueue <clinit> <init> enqueue poll reallyPoll remove
java/lang/ref/SoftReference <init> get
java/lang/ref/WeakReference <init>
java/lang/reflect/AccessibleObject <clinit> <init> checkAccess checkCanSetAccessible checkPermission isAccessChecked isAnnotationPresent setAccessible0 slowVerifyAccess verifyAccess
java/lang/reflect/AnnotatedElement isAnnotationPresent
java/lang/reflect/Array newInstance
java/lang/reflect/Constructor <init> acquireConstructorAccessor checkCanSetAccessible copy getAnnotationBytes getConstructorAccessor getDeclaringClass getModifiers getParameterTypes getRoot getSharedParameterTypes newInstance newInstanceWithCaller setAccessible setConstructorAccessor
java/lang/reflect/Executable <init> declaredAnnotations getAnnotation isSynthetic isVarArgs
java/lang/reflect/Field <init> acquireFieldAccessor checkCanSetAccessible copy declaredAnnotations get getAnnotation getDeclaringClass getFactory getFieldAccessor getGenericInfo getGenericSignature getGenericType getModifiers getName getRoot getType hashCode set setAccessible setFieldAccessor
java/lang/reflect/Method <init> acquireMethodAccessor checkCanSetAccessible copy getAnnotation getAnnotationBytes getDeclaringClass getDefaultValue getExceptionTypes getMethodAccessor getModifiers getName getParameterCount getParameterTypes getReturnType getRoot getSharedExceptionTypes getSharedParameterTypes invoke isBridge isSynthetic isVarArgs setAccessible setMethodAccessor toShortSignature
java/lang/reflect/Modifier isAbstract isFinal isPrivate isProtected isPublic isStatic isSynthetic isVolatile
java/lang/reflect/Proxy$1 <init>
java/lang/reflect/Proxy$ProxyBuilder$1 <init> run
java/lang/reflect/Proxy$ProxyBuilder <clinit> <init> addElementType addElementTypes build defineProxyClass ensureAccess ensureVisible getDynamicModule getElementType isDebug lambda$getDynamicModule$1 mapToModule referencedTypes trace validateProxyInterfaces
java/lang/reflect/Proxy <clinit> <init> getLoader getProxyConstructor lambda$getProxyConstructor$0 newProxyInstance
java/lang/reflect/ProxyGenerator$PrimitiveTypeInfo <clinit> <init> add get
java/lang/reflect/ProxyGenerator$ProxyMethod <init> codeClassForName codeFieldInitialization codeUnwrapReturnValue codeWrapArgument emitIconstInsn generateMethod
java/lang/reflect/ProxyGenerator <clinit> <init> addProxyMethod checkReturnTypes collectCompatibleTypes computeUniqueCatchList dotToSlash generateClassFile generateConstructor generateLookupAccessor generateProxyClass generateStaticInitializer getClassLoader getWordsPerType lambda$addProxyMethod$0 lambda$addProxyMethod$1 typeNames
java/lang/reflect/ReflectAccess <init> copyConstructor copyField copyMethod getExecutableSharedParameterTypes getRoot newInstance
java/lang/reflect/ReflectPermission <init>
java/math/BigDecimal <clinit> <init> add checkScale compactValFor inflated intValue layoutChars longDigitLength longMultiplyPowerTen multiply precision scale setScale signum toBigInteger toStrictBigInteger toString valueOf
java/math/BigInteger <clinit> <init> bitLength bitLengthForInt getInt longValue signInt trustedStripLeadingZeroInts valueOf
java/math/MathContext <clinit> <init>
java/math/RoundingMode $values <clinit> <init>
java/net/JarURLConnection <init> getEntryName getJarFileURL parseSpecs
java/net/NetPermission <init>
java/net/SocketPermission <clinit> <init> getHost getMask init parsePort
java/net/URI$1 <init> create
java/net/URI$Parser <init> at checkChar checkChars parse parseHierarchical scan
java/net/URI <clinit> <init> create decode defineString getPath getRawAuthority getRawFragment getRawQuery getScheme hash hashCode hashIgnoringCase isAbsolute isOpaque match toLower toString
java/net/URL$3 <init>
java/net/URL$DefaultFactory <clinit> <init> createURLStreamHandler
java/net/URL <clinit> <init> getAuthority getDefaultPort getFile getHost getPath getPort getProtocol getQuery getRef getURLStreamHandler getUserInfo isBuiltinStreamHandler isOverrideable isValidProtocol openConnection openStream set toExternalForm toLowerCase toString toURI
java/net/URLClassLoader$1 <init> run
java/net/URLClassLoader$2 <init> run
java/net/URLClassLoader <clinit> <init> findClass findResource
java/net/URLConnection <clinit> <init> checkConnected getDefaultUseCaches getUseCaches setUseCaches
java/net/URLStreamHandler <init> getDefaultPort parseURL setURL toExternalForm
java/nio/Bits$1 <init>
java/nio/Bits <clinit> unaligned
java/nio/Buffer$1 <init>
java/nio/Buffer <clinit> <init> capacity checkIndex checkScope clear discardMark flip hasRemaining limit markValue nextGetIndex position remaining scope
java/nio/ByteBuffer <clinit> <init> allocate array arrayOffset clear flip hasArray limit order position wrap
java/nio/ByteOrder <clinit> <init> nativeOrder
java/nio/CharBuffer <clinit> <init> array arrayOffset hasArray limit position wrap
java/nio/DirectByteBuffer <clinit> <init> asIntBuffer asLongBuffer asReadOnlyBuffer attachment get ix slice
java/nio/DirectByteBufferR <clinit> <init> asIntBuffer slice
java/nio/DirectIntBufferRU <clinit> <init>
java/nio/DirectIntBufferU <clinit> <init> get ix
java/nio/DirectLongBufferU <clinit> <init> get ix put
java/nio/HeapByteBuffer <clinit> <init> byteOffset compact get getInt getShort isDirect ix put
java/nio/HeapCharBuffer <clinit> <init> slice
java/nio/IntBuffer <clinit> <init> limit position
java/nio/LongBuffer <clinit> <init> limit position
java/nio/MappedByteBuffer <clinit> <init> fileDescriptor isSync limit position
java/nio/channels/Channels newInputStream
java/nio/channels/FileChannel <clinit> <init>
java/nio/channels/spi/AbstractInterruptibleChannel <init> close isOpen
java/nio/charset/Charset <clinit> <init> cache checkName defaultCharset forName lookup lookup2
java/nio/charset/CharsetDecoder <clinit> <init> charset decode implOnMalformedInput implOnUnmappableCharacter implReplaceWith implReset onMalformedInput onUnmappableCharacter replaceWith reset
java/nio/charset/CharsetEncoder <clinit> <init> charset encode implOnMalformedInput implOnUnmappableCharacter implReplaceWith onMalformedInput onUnmappableCharacter replaceWith
java/nio/charset/CoderResult <clinit> <init> isOverflow isUnderflow
java/nio/charset/CodingErrorAction <clinit> <init>
java/nio/charset/StandardCharsets <clinit>
java/nio/charset/spi/CharsetProvider <init> checkPermission
java/nio/file/FileSystem <init>
java/nio/file/FileSystems$DefaultFileSystemHolder$1 <init> run
java/nio/file/FileSystems$DefaultFileSystemHolder <clinit> defaultFileSystem getDefaultProvider
java/nio/file/FileSystems getDefault
java/nio/file/Files <clinit> newByteChannel provider readAttributes
java/nio/file/Path of
java/nio/file/Paths get
java/nio/file/StandardOpenOption $values <clinit> <init> values
java/nio/file/attribute/FileTime <init> compareTo equals from toMillis
java/nio/file/spi/FileSystemProvider <clinit> <init> checkPermission
java/security/AccessControlContext <clinit> <init> calculateFields combine optimize
java/security/AccessController <clinit> checkContext doPrivileged getContext wrapException
java/security/AllPermission <init>
java/security/BasicPermission <init> getCanonicalName init newPermissionCollection
java/security/BasicPermissionCollection <clinit> <init> add
java/security/CodeSource <init> getCertificates getLocation getLocationNoFragString matchCerts
java/security/MessageDigest$Delegate$CloneableDelegate <init>
java/security/MessageDigest$Delegate <init> engineDigest engineUpdate of
java/security/MessageDigest <clinit> <init> digest getInstance update
java/security/MessageDigestSpi <init>
java/security/Permission <init> getName
java/security/PermissionCollection <init> isReadOnly setReadOnly
java/security/Permissions <clinit> <init> add createPermissionCollection getPermissionCollection
java/security/PrivilegedActionException <clinit> <init> getException
java/security/ProtectionDomain$JavaSecurityAccessImpl <init>
java/security/ProtectionDomain$Key <init>
java/security/ProtectionDomain <clinit> <init> getCodeSource
java/security/Provider$EngineDescription <init>
java/security/Provider$Service <clinit> <init> getAlgorithm getAliases getClassName getDefaultConstructor getImplClass getProvider getType newInstance newInstanceOf newInstanceUtil
java/security/Provider$ServiceKey <init> equals hashCode matches
java/security/Provider$UString <init> hashCode toString
java/security/Provider <clinit> <init> addEngine check checkAndUpdateSecureRandom checkInitialized getEngineName getName getService implRemoveService parseVersionStr putId putPropertyStrings putService
java/security/SecureClassLoader$1 <init> apply
java/security/SecureClassLoader$CodeSourceKey <init> equals hashCode
java/security/SecureClassLoader$DebugHolder <clinit>
java/security/SecureClassLoader <clinit> <init> getPermissions getProtectionDomain
java/security/Security$1 <init> run
java/security/Security$2 <init>
java/security/Security <clinit> getProperty initialize loadProps securityPropFile
java/security/SecurityPermission <init>
java/text/AttributedCharacterIterator$Attribute <clinit> <init>
java/text/DateFormat$Field <clinit> <init>
java/text/DateFormat <init>
java/text/DateFormatSymbols <clinit> <init> copyMembers getInstanceRef getProviderInstance initializeData toOneBasedArray
java/text/DecimalFormat <clinit> <init> applyPattern clone expandAffix expandAffixes setDecimalSeparatorAlwaysShown setGroupingUsed setMaximumFractionDigits setMaximumIntegerDigits setMinimumFractionDigits setMinimumIntegerDigits
java/text/DecimalFormatSymbols <init> clone findNonFormatChar getInstance getMinusSignText getZeroDigit initialize lambda$findNonFormatChar$0
java/text/DigitList <clinit> <init> clone
java/text/Format$Field <init>
java/text/Format <init> clone
java/text/NumberFormat <init> clone getInstance getIntegerInstance getMaximumFractionDigits getMaximumIntegerDigits getMinimumFractionDigits getMinimumIntegerDigits setGroupingUsed setMaximumFractionDigits setMaximumIntegerDigits setMinimumFractionDigits setMinimumIntegerDigits setParseIntegerOnly
java/text/SimpleDateFormat <clinit> <init> compile encode initialize initializeCalendar initializeDefaultCentury parseAmbiguousDatesAsAfter
java/text/spi/DateFormatSymbolsProvider <init>
java/text/spi/DecimalFormatSymbolsProvider <init>
java/text/spi/NumberFormatProvider <init>
java/time/Clock <clinit> currentInstant
java/time/Duration <clinit> <init> create ofNanos ofSeconds
java/time/Instant <clinit> <init> create getEpochSecond getNano ofEpochSecond
java/time/LocalDate <clinit> <init> create of
java/time/LocalDateTime <clinit> <init> of
java/time/LocalTime <clinit> <init>
java/time/ZoneId <clinit> <init> of ofOffset ofWithPrefix systemDefault
java/time/ZoneOffset <clinit> <init> buildId getId getRules getTotalSeconds ofTotalSeconds
java/time/ZoneRegion <init> getRules
java/time/temporal/ChronoField $values <clinit> <init> checkValidValue range
java/time/temporal/ChronoUnit $values <clinit> <init>
java/time/temporal/ValueRange <init> checkValidValue getMaximum getMinimum isValidValue of
java/time/zone/ZoneRules <clinit> <init> getOffset of
java/util/AbstractCollection <init> addAll containsAll isEmpty toArray
java/util/AbstractList$Itr <init> checkForComodification hasNext next
java/util/AbstractList$ListItr <init>
java/util/AbstractList <init> iterator listIterator rangeCheckForAdd subListRangeCheck
java/util/AbstractMap$1$1 <init> hasNext next
java/util/AbstractMap$1 <init> iterator
java/util/AbstractMap$SimpleEntry <init> getValue
java/util/AbstractMap <init> keySet
java/util/AbstractQueue <init>
java/util/AbstractSequentialList <init> iterator
java/util/AbstractSet <init>
java/util/ArrayDeque$DeqIterator <init> hasNext
java/util/ArrayDeque <init> add addFirst addLast dec elementAt grow inc isEmpty iterator peek peekFirst poll pollFirst pop push removeFirst size sub
java/util/ArrayList$ArrayListSpliterator <init> characteristics estimateSize forEachRemaining getFence
java/util/ArrayList$Itr <init> checkForComodification hasNext next
java/util/ArrayList$ListItr <init>
java/util/ArrayList$SubList <init> checkForComodification toArray
java/util/ArrayList <clinit> <init> add addAll clear contains elementData fastRemove get grow indexOf indexOfRange isEmpty iterator listIterator rangeCheckForAdd remove set size sort spliterator subList toArray
java/util/Arrays$ArrayItr <init> hasNext next
java/util/Arrays$ArrayList <init> get iterator size toArray
java/util/Arrays$LegacyMergeSort <clinit>
java/util/Arrays <clinit> asList binarySearch binarySearch0 copyOf copyOfRange deepToString equals fill hashCode rangeCheck sort spliterator stream
java/util/Calendar$Builder <init> build isInstantSet setInstant setLocale setTimeZone
java/util/Calendar <clinit> <init> aggregateStamp complete createCalendar defaultTimeZone get getFirstDayOfWeek getInstance getMinimalDaysInFirstWeek getSetStateFields getTime getTimeInMillis getZone internalGet internalSet isFieldSet isLenient isPartiallyNormalized isSet selectFields set setFieldsComputed setFieldsNormalized setLenient setTime setTimeInMillis setWeekCountData updateTime
java/util/Collection stream
java/util/Collections$1 <init> hasNext next
java/util/Collections$EmptyEnumeration <clinit> <init> hasMoreElements
java/util/Collections$EmptyIterator <clinit> <init> hasNext
java/util/Collections$EmptyList <init> isEmpty iterator
java/util/Collections$EmptyMap <init> entrySet get values
java/util/Collections$EmptySet <init> contains iterator toArray
java/util/Collections$SetFromMap <init> add contains iterator remove
java/util/Collections$SingletonList <init> get iterator size
java/util/Collections$SingletonSet <init> iterator
java/util/Collections$SynchronizedCollection <init> iterator toArray
java/util/Collections$SynchronizedSet <init>
java/util/Collections$UnmodifiableCollection$1 <init> hasNext next
java/util/Collections$UnmodifiableCollection <init> contains isEmpty iterator size
java/util/Collections$UnmodifiableList <init> get
java/util/Collections$UnmodifiableMap <init> get
java/util/Collections$UnmodifiableRandomAccessList <init>
java/util/Collections$UnmodifiableSet <init>
java/util/Collections <clinit> addAll emptyEnumeration emptyIterator emptyList emptyMap emptySet newSetFromMap singleton singletonIterator singletonList sort synchronizedSet unmodifiableList unmodifiableMap unmodifiableSet
java/util/Date <clinit> <init> getTime getTimeImpl
java/util/Dictionary <init>
java/util/DualPivotQuicksort insertionSort sort
java/util/EnumMap$1 <init>
java/util/EnumMap <clinit> <init> get getKeyUniverse isValidKey maskNull put typeCheck unmaskNull
java/util/EnumSet <init> getUniverse noneOf of typeCheck
java/util/Formatter$Conversion isCharacter isGeneral isInteger isText isValid
java/util/Formatter$FixedString <init> index print
java/util/Formatter$Flags <clinit> <init> contains parse valueOf
java/util/Formatter$FormatSpecifier <clinit> <init> adjustWidth appendJustified checkBadFlags checkInteger checkNumeric conversion flags getZero index leadingSign localizedMagnitude precision print printInteger printString trailingSign width
java/util/Formatter <clinit> <init> ensureOpen format locale parse toString zero
java/util/GregorianCalendar <clinit> <init> add computeFields computeTime getFixedDate getWeekNumber internalGetEra isLeapYear monthLength pinDayOfMonth
java/util/HashMap$EntryIterator <init> next
java/util/HashMap$EntrySet <init> iterator size
java/util/HashMap$HashIterator <init> hasNext nextNode
java/util/HashMap$HashMapSpliterator <init> estimateSize getFence
java/util/HashMap$KeyIterator <init> next
java/util/HashMap$KeySet <init> contains iterator toArray
java/util/HashMap$Node <init> getKey getValue
java/util/HashMap$ValueIterator <init> next
java/util/HashMap$Values <init> iterator size toArray
java/util/HashMap <init> afterNodeAccess afterNodeInsertion afterNodeRemoval clear computeIfAbsent containsKey entrySet get getNode getOrDefault hash isEmpty keySet keysToArray newNode prepareArray put putAll putIfAbsent putMapEntries putVal remove removeNode resize size tableSizeFor values valuesToArray
java/util/HashSet <clinit> <init> add clear contains isEmpty iterator remove size toArray
java/util/Hashtable$Entry <init>
java/util/Hashtable <init> addEntry cloneHashtable get put rehash remove
java/util/HexFormat <clinit> <init> of withUpperCase
java/util/IdentityHashMap$IdentityHashMapIterator <init> hasNext nextIndex
java/util/IdentityHashMap$KeyIterator <init> next
java/util/IdentityHashMap$KeySet <init> iterator
java/util/IdentityHashMap <clinit> <init> capacity closeDeletion containsKey get hash init isEmpty keySet maskNull nextKeyIndex put remove resize unmaskNull
java/util/ImmutableCollections$AbstractImmutableCollection <init>
java/util/ImmutableCollections$AbstractImmutableList <init> equals hashCode iterator
java/util/ImmutableCollections$AbstractImmutableMap <init>
java/util/ImmutableCollections$AbstractImmutableSet <init>
java/util/ImmutableCollections$List12 <init> get isEmpty size toArray
java/util/ImmutableCollections$ListItr <init> hasNext next
java/util/ImmutableCollections$ListN <init> get isEmpty size toArray
java/util/ImmutableCollections$MapN$1 <init> iterator
java/util/ImmutableCollections$MapN$MapNIterator <init> hasNext next nextIndex
java/util/ImmutableCollections$MapN <init> entrySet get isEmpty probe size
java/util/ImmutableCollections$Set12$1 <init> hasNext next
java/util/ImmutableCollections$Set12 <init> contains hashCode isEmpty iterator size toArray
java/util/ImmutableCollections$SetN$SetNIterator <init> hasNext next
java/util/ImmutableCollections$SetN <init> contains hashCode isEmpty iterator probe size toArray
java/util/ImmutableCollections <clinit> listCopy listFromArray listFromTrustedArray
java/util/KeyValueHolder <init> getKey getValue
java/util/LinkedHashMap$Entry <init>
java/util/LinkedHashMap$LinkedEntryIterator <init> next
java/util/LinkedHashMap$LinkedEntrySet <init> iterator
java/util/LinkedHashMap$LinkedHashIterator <init> hasNext nextNode remove
java/util/LinkedHashMap$LinkedKeyIterator <init> next
java/util/LinkedHashMap$LinkedKeySet <init> iterator
java/util/LinkedHashMap$LinkedValueIterator <init> next
java/util/LinkedHashMap$LinkedValues <init> iterator
java/util/LinkedHashMap <init> afterNodeAccess afterNodeInsertion afterNodeRemoval clear entrySet get keySet keysToArray linkNodeLast newNode removeEldestEntry values
java/util/LinkedHashSet <init>
java/util/LinkedList$ListItr <init> checkForComodification hasNext next
java/util/LinkedList$Node <init>
java/util/LinkedList <init> add checkPositionIndex isPositionIndex linkLast listIterator node size toArray
java/util/List copyOf of
java/util/ListResourceBundle <init> handleGetObject handleKeySet loadLookup
java/util/Locale$Builder <init>
java/util/Locale$Cache <clinit> <init> createObject
java/util/Locale$Category $values <clinit> <init>
java/util/Locale <clinit> <init> convertOldISOCodes createConstant equals forLanguageTag getBaseLocale getCompatibilityExtensions getCountry getDefault getDefaultExtensions getFormatLocale getInstance getLanguage getLocaleExtensions getScript getUnicodeLocaleType getVariant hasExtensions hashCode initDefault isUnicodeExtensionKey stripExtensions toLanguageTag
java/util/Map copyOf entry of ofEntries putIfAbsent
java/util/Objects checkFromIndexSize checkIndex equals hashCode nonNull requireNonNull requireNonNullElse toString
java/util/Optional <clinit> <init> empty of ofNullable orElse
java/util/OptionalInt <clinit> <init> empty of orElse
java/util/PriorityQueue <init>
java/util/Properties$EntrySet <init> iterator
java/util/Properties$LineReader <init> readLine
java/util/Properties <clinit> <init> clone entrySet getProperty load load0 loadConvert put remove setProperty size
java/util/Random <clinit> <init>
java/util/RegularEnumSet <init> add
java/util/ResourceBundle$1 <init> getParent newResourceBundle setLocale setName setParent
java/util/ResourceBundle$2 <init>
java/util/ResourceBundle$Control$CandidateListCache <init> createObject getDefaultList
java/util/ResourceBundle$Control <clinit> <init> getCandidateLocales getControl getNoFallbackControl toBundleName
java/util/ResourceBundle$NoFallbackControl <clinit> <init>
java/util/ResourceBundle$ResourceBundleProviderHelper lambda$newResourceBundle$0 newResourceBundle
java/util/ResourceBundle$SingleFormatControl <clinit> <init>
java/util/ResourceBundle <clinit> <init> containsKey getObject getString getStringArray setParent
java/util/ServiceLoader$1 <init> run
java/util/ServiceLoader$2 <init> hasNext next
java/util/ServiceLoader$3 <init> checkReloadCount hasNext next
java/util/ServiceLoader$LazyClassPathLookupIterator <clinit> <init> hasNext hasNextService nextProviderClass parse parseLine
java/util/ServiceLoader$ModuleServicesLookupIterator <clinit> <init> hasNext iteratorFor next providers
java/util/ServiceLoader$ProviderImpl <init> get newInstance
java/util/ServiceLoader <clinit> <init> checkCaller findStaticProviderMethod getConstructor inExplicitModule iterator load loadInstalled loadProvider newLookupIterator
java/util/Set copyOf of
java/util/Spliterator getExactSizeIfKnown
java/util/Spliterators$1Adapter <init> accept hasNext next
java/util/Spliterators$ArraySpliterator <init> characteristics estimateSize forEachRemaining tryAdvance
java/util/Spliterators$EmptySpliterator$OfDouble <init>
java/util/Spliterators$EmptySpliterator$OfInt <init>
java/util/Spliterators$EmptySpliterator$OfLong <init>
java/util/Spliterators$EmptySpliterator$OfRef <init>
java/util/Spliterators$EmptySpliterator <init>
java/util/Spliterators <clinit> checkFromToBounds iterator spliterator
java/util/Stack <init> peek pop push
java/util/StringJoiner <clinit> <init> add checkAddLength toString
java/util/StringTokenizer <init> countTokens hasMoreTokens nextToken scanToken setMaxDelimCodePoint skipDelimiters
java/util/TimSort <clinit> <init> binarySort countRunAndMakeAscending ensureCapacity gallopLeft gallopRight mergeAt mergeCollapse mergeForceCollapse mergeHi mergeLo minRunLength pushRun reverseRange sort
java/util/TimeZone <clinit> <init> clone getDefault getDefaultRef getID getTimeZone setDefaultZone setID toZoneId toZoneId0
java/util/TreeMap$Entry <init> getKey getValue
java/util/TreeMap$EntryIterator <init> next
java/util/TreeMap$EntrySet <init> iterator
java/util/TreeMap$KeyIterator <init> next
java/util/TreeMap$KeySet <init> iterator
java/util/TreeMap$PrivateEntryIterator <init> hasNext nextEntry
java/util/TreeMap <clinit> <init> addEntry addEntryToEmptyMap colorOf compare entrySet fixAfterInsertion get getEntry getFirstEntry keyIterator leftOf navigableKeySet parentOf put rightOf rotateLeft rotateRight setColor successor
java/util/Vector <init> add addElement elementAt elementData isEmpty removeElementAt size
java/util/WeakHashMap$Entry <init>
java/util/WeakHashMap$KeySet <init>
java/util/WeakHashMap <clinit> <init> containsKey expungeStaleEntries get getEntry getTable hash indexFor isEmpty keySet maskNull matchesKey newTable put remove size
java/util/concurrent/ArrayBlockingQueue <init>
java/util/concurrent/ConcurrentHashMap$BaseIterator <init> hasNext
java/util/concurrent/ConcurrentHashMap$CollectionView <init> toArray
java/util/concurrent/ConcurrentHashMap$EntryIterator <init> next
java/util/concurrent/ConcurrentHashMap$EntrySetView <init> iterator
java/util/concurrent/ConcurrentHashMap$ForwardingNode <init>
java/util/concurrent/ConcurrentHashMap$MapEntry <init> getKey getValue
java/util/concurrent/ConcurrentHashMap$Node <init>
java/util/concurrent/ConcurrentHashMap$ReservationNode <init>
java/util/concurrent/ConcurrentHashMap$Traverser <init> advance
java/util/concurrent/ConcurrentHashMap$ValueIterator <init> next
java/util/concurrent/ConcurrentHashMap$ValuesView <init> iterator
java/util/concurrent/ConcurrentHashMap <clinit> <init> addCount casTabAt computeIfAbsent containsKey entrySet get getOrDefault initTable isEmpty mappingCount put putAll putIfAbsent putVal remove replace replaceNode resizeStamp setTabAt size spread sumCount tabAt tableSizeFor transfer tryPresize values
java/util/concurrent/ConcurrentLinkedQueue$Node <init>
java/util/concurrent/ConcurrentLinkedQueue <clinit> <init> offer poll updateHead
java/util/concurrent/CopyOnWriteArrayList$COWIterator <init> hasNext next
java/util/concurrent/CopyOnWriteArrayList <init> add addAll getArray iterator setArray spliterator
java/util/concurrent/TimeUnit $values <clinit> <init> toMillis toNanos
java/util/concurrent/atomic/AtomicInteger <clinit> <init> addAndGet compareAndSet get getAndAdd getAndIncrement incrementAndGet set
java/util/concurrent/atomic/AtomicLong <clinit> <init> get getAndIncrement incrementAndGet
java/util/concurrent/atomic/AtomicReference <clinit> <init> compareAndSet get set
java/util/concurrent/atomic/AtomicReferenceArray <clinit> <init> set
java/util/concurrent/locks/AbstractOwnableSynchronizer <init> getExclusiveOwnerThread setExclusiveOwnerThread
java/util/concurrent/locks/AbstractQueuedSynchronizer$ConditionObject <init>
java/util/concurrent/locks/AbstractQueuedSynchronizer <clinit> <init> acquire compareAndSetState getState release setState signalNext
java/util/concurrent/locks/ReentrantLock$NonfairSync <init>
java/util/concurrent/locks/ReentrantLock$Sync <init> isHeldExclusively newCondition tryLock tryRelease
java/util/concurrent/locks/ReentrantLock <init> newCondition tryLock unlock
java/util/jar/Attributes$Name <clinit> <init> addName hash hashCode of
java/util/jar/Attributes <init> get getValue put putValue read
java/util/jar/JarEntry <init>
java/util/jar/JarFile$JarFileEntry <init> getName
java/util/jar/JarFile <clinit> <init> baseVersion checkForSpecialAttributes entryFor getBytes getEntry getInputStream getJarEntry getManEntry getManifest getManifestFromReference hasClassPathAttribute isMultiRelease match maybeInstantiateVerifier runtimeVersion
java/util/jar/JarVerifier <clinit> <init>
java/util/jar/JavaUtilJarAccessImpl <init> entryFor jarFileHasClassPathAttribute
java/util/jar/Manifest$FastInputStream <init> fill peek readLine
java/util/jar/Manifest <init> getAttributes getEntries getMainAttributes read
java/util/regex/ASCII <clinit> getType isAscii isDigit isSpace isType
java/util/regex/CharPredicates ASCII_DIGIT ASCII_SPACE lambda$ASCII_DIGIT$18 lambda$ASCII_SPACE$20
java/util/regex/Matcher <init> appendExpandedReplacement appendReplacement appendTail end find getSubSequence getTextLength group groupCount match matches replaceAll reset search start
java/util/regex/Pattern$Begin <init>
java/util/regex/Pattern$BitClass <clinit> <init> add is
java/util/regex/Pattern$BmpCharPredicate lambda$union$2 union
java/util/regex/Pattern$BmpCharProperty <init> match
java/util/regex/Pattern$BmpCharPropertyGreedy <init> match
java/util/regex/Pattern$BnM <init> optimize
java/util/regex/Pattern$Branch <init> add match study
java/util/regex/Pattern$BranchConn <init> match study
java/util/regex/Pattern$CharPredicate lambda$negate$3 negate
java/util/regex/Pattern$CharProperty <init> match study
java/util/regex/Pattern$CharPropertyGreedy <init> match study
java/util/regex/Pattern$Curly <init> match study
java/util/regex/Pattern$Dollar <init>
java/util/regex/Pattern$GroupHead <init> match
java/util/regex/Pattern$GroupTail <init> match
java/util/regex/Pattern$LastNode <init> match
java/util/regex/Pattern$Node <init> match study
java/util/regex/Pattern$Qtype $values <clinit> <init>
java/util/regex/Pattern$Ques <init> study
java/util/regex/Pattern$Slice <init> match
java/util/regex/Pattern$SliceNode <init> study
java/util/regex/Pattern$Start <init> match
java/util/regex/Pattern$StartS <init> match
java/util/regex/Pattern$TreeInfo <init> reset
java/util/regex/Pattern <clinit> <init> DOT Range RemoveQEQuoting Single accept append atom bitsOrSingle clazz closure compile createGroup curly escape expr group0 has inRange isSupplementary lambda$DOT$4 lambda$Range$10 lambda$Single$7 matcher matches newCharProperty newSlice next nextEscaped peek qtype range read sequence single skip unread
java/util/spi/CalendarDataProvider <init>
java/util/spi/LocaleServiceProvider <init> checkPermission isSupportedLocale
java/util/stream/AbstractPipeline <clinit> <init> copyInto copyIntoWithCancel evaluate getStreamAndOpFlags isParallel sourceSpliterator spliterator wrapAndCopyInto wrapSink
java/util/stream/Collector$Characteristics $values <clinit> <init> values
java/util/stream/Collectors$CollectorImpl <init> accumulator characteristics combiner finisher supplier
java/util/stream/Collectors <clinit> joining lambda$joining$11
java/util/stream/FindOps$FindOp <init> evaluateSequential getOpFlags
java/util/stream/FindOps$FindSink$OfInt <clinit> <init> accept get
java/util/stream/FindOps$FindSink <init> accept cancellationRequested
java/util/stream/FindOps makeInt
java/util/stream/IntPipeline$10$1 <init> accept begin
java/util/stream/IntPipeline$10 <init> opWrapSink
java/util/stream/IntPipeline$Head <init>
java/util/stream/IntPipeline$StatelessOp <clinit> <init> opIsStateful
java/util/stream/IntPipeline <init> adapt filter findFirst forEachWithCancel
java/util/stream/PipelineHelper <init>
java/util/stream/ReduceOps$3 <init> getOpFlags makeSink
java/util/stream/ReduceOps$3ReducingSink <init> accept begin
java/util/stream/ReduceOps$Box <init> get
java/util/stream/ReduceOps$ReduceOp <init> evaluateSequential
java/util/stream/ReduceOps makeRef
java/util/stream/ReferencePipeline$3$1 <init> accept
java/util/stream/ReferencePipeline$3 <init> opWrapSink
java/util/stream/ReferencePipeline$Head <init>
java/util/stream/ReferencePipeline$StatelessOp <clinit> <init> opIsStateful
java/util/stream/ReferencePipeline <init> collect forEachWithCancel iterator map reduce
java/util/stream/Sink$ChainedInt <init> cancellationRequested end
java/util/stream/Sink$ChainedReference <init> begin end
java/util/stream/Sink begin end
java/util/stream/StreamOpFlag$MaskBuilder <init> build clear mask set setAndClear
java/util/stream/StreamOpFlag$Type $values <clinit> <init> values
java/util/stream/StreamOpFlag $values <clinit> <init> combineOpFlags createFlagMask createMask fromCharacteristics getMask isKnown set values
java/util/stream/StreamShape $values <clinit> <init>
java/util/stream/StreamSupport intStream stream
java/util/stream/TerminalOp getOpFlags
java/util/zip/CRC32 <clinit> <init> getValue update updateBytes updateBytesCheck
java/util/zip/Checksum$1 <clinit>
java/util/zip/Checksum <clinit>
java/util/zip/Inflater$InflaterZStreamRef <init> address clean run
java/util/zip/Inflater <clinit> <init> end ensureOpen finished getBytesWritten inflate needsDictionary needsInput reset setInput
java/util/zip/InflaterInputStream <init> close ensureOpen read
java/util/zip/ZipCoder$UTF8ZipCoder <init> checkedHash hasTrailingSlash isUTF8 toString
java/util/zip/ZipCoder <clinit> <init> get hash
java/util/zip/ZipEntry <init> getSize
java/util/zip/ZipFile$1 <init> getManifestName getManifestNum
java/util/zip/ZipFile$CleanableResource <init> getInflater releaseInflater
java/util/zip/ZipFile$InflaterCleanupAction <init> run
java/util/zip/ZipFile$Source$End <init>
java/util/zip/ZipFile$Source$Key <init> equals hashCode
java/util/zip/ZipFile$Source <clinit> <init> checkAndAddEntry checkExtraFields findEND get getEntryHash getEntryNext getEntryPos getMetaVersion initCEN isManifestName isMetaName isSignatureRelated nextEntryPos readAt readFullyAt zipCoderForPos
java/util/zip/ZipFile$ZipFileInflaterInputStream <init> available close fill
java/util/zip/ZipFile$ZipFileInputStream <init> close initDataOffset read size
java/util/zip/ZipFile <clinit> <init> ensureOpen ensureOpenOrZipException getDisableZip64ExtraFieldValidation getEntry getEntryName getInputStream getManifestName getManifestNum getName getZipEntry
java/util/zip/ZipUtils <clinit> CENATX_PERMS CENCOM CENCRC CENEXT CENFLG CENHOW CENLEN CENNAM CENOFF CENSIG CENSIZ CENTIM CENVEM_FA CH ENDCOM ENDOFF ENDSIZ ENDTOT GETSIG LG LOCEXT LOCNAM LOCSIG SH get16 getBufferArray getBufferOffset loadLibrary
jdk/internal/access/SharedSecrets <clinit> ensureClassInitialized getJavaIOFileDescriptorAccess getJavaLangAccess getJavaLangModuleAccess getJavaLangReflectAccess getJavaNetURLAccess getJavaNetUriAccess getJavaNioAccess getJavaUtilResourceBundleAccess getJavaUtilZipFileAccess javaUtilJarAccess setJavaIOFileDescriptorAccess setJavaIORandomAccessFileAccess setJavaLangAccess setJavaLangInvokeAccess setJavaLangModuleAccess setJavaLangRefAccess setJavaLangReflectAccess setJavaNetURLAccess setJavaNetUriAccess setJavaNioAccess setJavaSecurityAccess setJavaSecurityPropertiesAccess setJavaUtilJarAccess setJavaUtilResourceBundleAccess setJavaUtilZipFileAccess
jdk/internal/event/Event <init> isEnabled
jdk/internal/event/SecurityProviderServiceEvent <clinit> <init> isTurnedOn
jdk/internal/jimage/BasicImageReader$1 <init> run
jdk/internal/jimage/BasicImageReader <clinit> <init> getLocationIndex intBuffer isSystemProperty match readHeader slice verifyLocation
jdk/internal/jimage/ImageHeader <init> getHeaderSize getIndexSize getLocationsOffset getLocationsSize getMagic getMajorVersion getMinorVersion getOffsetsOffset getOffsetsSize getRedirectOffset getRedirectSize getStringsOffset getStringsSize getTableLength readFrom
jdk/internal/jimage/ImageLocation readValue verify verifyName
jdk/internal/jimage/ImageReader$SharedImageReader <clinit> <init> open
jdk/internal/jimage/ImageReader <init> open requireOpen verifyLocation
jdk/internal/jimage/ImageReaderFactory$1 <init> apply
jdk/internal/jimage/ImageReaderFactory <clinit> get getImageReader
jdk/internal/jimage/ImageStringsReader <init> hashCode match stringFromByteBufferMatches unmaskedHashCode
jdk/internal/jimage/NativeImageBuffer$1 <init> run
jdk/internal/jimage/NativeImageBuffer <clinit>
jdk/internal/jimage/decompressor/Decompressor <init>
jdk/internal/loader/AbstractClassLoaderValue$Memoizer <init> get
jdk/internal/loader/AbstractClassLoaderValue$Sub <init> equals hashCode key parent
jdk/internal/loader/AbstractClassLoaderValue <clinit> <init> computeIfAbsent extractValue get map putIfAbsent sub
jdk/internal/loader/ArchivedClassLoaders <clinit> <init> archive get
jdk/internal/loader/BootLoader <clinit> findResource findResources getClassLoaderValueMap getNativeLibraries getServicesCatalog loadClass loadClassOrNull loadLibrary loadModule
jdk/internal/loader/BuiltinClassLoader$1 <init> hasMoreElements hasNext nextElement
jdk/internal/loader/BuiltinClassLoader$2 <init> run
jdk/internal/loader/BuiltinClassLoader$5 <init> apply
jdk/internal/loader/BuiltinClassLoader$LoadedModule <init>
jdk/internal/loader/BuiltinClassLoader <clinit> <init> checkURL findClassOnClassPathOrNull findLoadedModule findMiscResource findResource findResourceOnClassPath findResources findResourcesOnClassPath getPermissions hasClassPath loadClass loadClassOrNull loadModule moduleReaderFor packageToModule
jdk/internal/loader/ClassLoaderHelper loadLibraryOnlyIfPresent parsePath
jdk/internal/loader/ClassLoaderValue <init>
jdk/internal/loader/ClassLoaders$AppClassLoader <clinit> <init> getPermissions loadClass
jdk/internal/loader/ClassLoaders$BootClassLoader <init> loadClassOrNull
jdk/internal/loader/ClassLoaders$PlatformClassLoader <clinit> <init>
jdk/internal/loader/ClassLoaders <clinit> appClassLoader bootLoader platformClassLoader
jdk/internal/loader/FileURLMapper <init> exists getPath
jdk/internal/loader/NativeLibraries$1 <init> run
jdk/internal/loader/NativeLibraries$LibraryPaths <clinit>
jdk/internal/loader/NativeLibraries$NativeLibraryImpl <clinit> <init> find open throwExceptionIfFail
jdk/internal/loader/NativeLibraries <clinit> <init> find findFromPaths getFromClass jniNativeLibraries loadLibrary
jdk/internal/loader/Resource <init>
jdk/internal/loader/URLClassPath$1 <init> hasMoreElements next
jdk/internal/loader/URLClassPath$3 <init> run
jdk/internal/loader/URLClassPath$JarLoader$1 <init> run
jdk/internal/loader/URLClassPath$JarLoader$2 <init> getURL
jdk/internal/loader/URLClassPath$JarLoader <clinit> <init> checkJar checkResource ensureOpen findResource getClassPath getJarFile getResource isOptimizable parseClassPath tryResolve tryResolveFile
jdk/internal/loader/URLClassPath$Loader <init> getBaseURL
jdk/internal/loader/URLClassPath <clinit> <init> check checkURL findResource findResources getLoader getResource push toFileURL
jdk/internal/math/FDBigInteger <clinit> <init> makeImmutable mult trimLeadingZeros
jdk/internal/math/FloatingDecimal$1 <init> initialValue
jdk/internal/math/FloatingDecimal$ASCIIToBinaryBuffer <clinit> <init> doubleValue
jdk/internal/math/FloatingDecimal$BinaryToASCIIBuffer <clinit> <init> dtoa estimateDecExp setSign
jdk/internal/math/FloatingDecimal$ExceptionalBinaryToASCIIBuffer <clinit> <init>
jdk/internal/math/FloatingDecimal$PreparedASCIIToBinaryBuffer <init>
jdk/internal/math/FloatingDecimal <clinit> getBinaryToASCIIBuffer getBinaryToASCIIConverter parseDouble readJavaFormatString
jdk/internal/misc/CDS <clinit> isDumpingClassList
jdk/internal/misc/InnocuousThread <clinit> <init> createThread eraseThreadLocals newSystemThread run
jdk/internal/misc/OSEnvironment initialize
jdk/internal/misc/ScopedMemoryAccess <clinit> <init> copyMemory copyMemoryInternal getByte getByteInternal getInt getIntInternal getIntUnaligned getIntUnalignedInternal getLong getLongInternal getScopedMemoryAccess getShortUnaligned getShortUnalignedInternal putLong putLongInternal
jdk/internal/misc/Signal$Handler <clinit>
jdk/internal/misc/Signal$NativeHandler <init>
jdk/internal/misc/Signal <clinit> <init> handle hashCode
jdk/internal/misc/TerminatingThreadLocal$1 <init> initialValue
jdk/internal/misc/TerminatingThreadLocal <clinit> <init> _threadTerminated register set threadTerminated
jdk/internal/misc/Unsafe <clinit> <init> alignToHeapWordSize allocateMemory allocateMemoryChecks allocateUninitializedArray allocateUninitializedArray0 arrayBaseOffset arrayIndexScale checkNativeAddress checkOffset checkPointer checkPrimitiveArray checkPrimitivePointer checkSize convEndian copyMemory copyMemoryChecks ensureClassInitialized freeMemory freeMemoryChecks getIntUnaligned getShortUnaligned getUnsafe isBigEndian objectFieldOffset putByte putIntUnaligned unalignedAccess
jdk/internal/misc/UnsafeConstants <clinit>
jdk/internal/misc/VM <clinit> getSavedProperty initLevel initializeOSEnvironment isBooted isModuleSystemInited isShutdown isSystemDomainLoader maxDirectMemory saveProperties shutdown
jdk/internal/module/ArchivedBootLayer <clinit> <init> archive get
jdk/internal/module/ArchivedModuleGraph <clinit> <init> archive get
jdk/internal/module/Builder <clinit> <init> build exports modifiers newExports newOpens newProvides newRequires opens packages provides requires uses version
jdk/internal/module/Checks <clinit> isJavaIdentifier requireModuleName requirePackageName requireTypeName
jdk/internal/module/ModuleBootstrap$Counters <clinit> add publish start
jdk/internal/module/ModuleBootstrap <clinit> addEnableNativeAccess addExtraExportsAndOpens addExtraReads addModules boot boot2 decode decodeEnableNativeAccess finderFor getAndRemoveProperty initModulePatcher limitModules loadModules patcher
jdk/internal/module/ModuleHashes$Builder <init> build hashForModule
jdk/internal/module/ModuleHashes <init> hashes
jdk/internal/module/ModuleLoaderMap$Mapper <clinit> <init> apply
jdk/internal/module/ModuleLoaderMap$Modules <clinit>
jdk/internal/module/ModuleLoaderMap isBuiltinMapper mappingFunction
jdk/internal/module/ModulePatcher <clinit> <init> hasPatches patchIfNeeded
jdk/internal/module/ModuleReferenceImpl <init> equals hashCode moduleTarget open
jdk/internal/module/ModuleTarget <init> targetPlatform
jdk/internal/module/Modules <clinit> addExports addOpens addReads defineModule
jdk/internal/module/Resources toPackageName
jdk/internal/module/ServicesCatalog$ServiceProvider <init> module providerName
jdk/internal/module/ServicesCatalog <clinit> <init> addProviders create findServices getServicesCatalog getServicesCatalogOrNull register
jdk/internal/module/SystemModuleFinders$2 <init> get
jdk/internal/module/SystemModuleFinders$3 <init>
jdk/internal/module/SystemModuleFinders$SystemImage <clinit> reader
jdk/internal/module/SystemModuleFinders$SystemModuleFinder <init> find
jdk/internal/module/SystemModuleFinders$SystemModuleReader <init> checkPermissionToConnect containsImageLocation find
jdk/internal/module/SystemModuleFinders <clinit> generateNameToHash hashSupplier of systemModules toModuleReference
jdk/internal/module/SystemModules$default <init> hasIncubatorModules hasSplitPackages moduleDescriptors moduleHashes moduleReads moduleResolutions moduleTargets
jdk/internal/module/SystemModulesMap defaultSystemModules
jdk/internal/org/objectweb/asm/AnnotationVisitor <init>
jdk/internal/org/objectweb/asm/AnnotationWriter <init> computeAnnotationsSize create putAnnotations visitEnd
jdk/internal/org/objectweb/asm/Attribute computeAttributesSize putAttributes
jdk/internal/org/objectweb/asm/ByteVector <init> enlarge put11 put12 put122 putByte putByteArray putInt putShort putUTF8
jdk/internal/org/objectweb/asm/ClassVisitor <init>
jdk/internal/org/objectweb/asm/ClassWriter <init> getCommonSuperClass toByteArray visit visitField visitMethod visitSource
jdk/internal/org/objectweb/asm/Edge <init>
jdk/internal/org/objectweb/asm/FieldVisitor <init>
jdk/internal/org/objectweb/asm/FieldWriter <init> computeFieldInfoSize putFieldInfo visitEnd
jdk/internal/org/objectweb/asm/Frame <init> accept addInitializedType execute getAbstractTypeFromDescriptor getAbstractTypeFromInternalName getConcreteOutputType getInputStackSize getLocal merge pop push putAbstractType setInputFrameFromDescriptor setLocal
jdk/internal/org/objectweb/asm/Handler <init> getExceptionTableLength getExceptionTableSize putExceptionTable
jdk/internal/org/objectweb/asm/Label <clinit> <init> addForwardReference getCanonicalInstance put resolve
jdk/internal/org/objectweb/asm/MethodVisitor <init>
jdk/internal/org/objectweb/asm/MethodWriter <clinit> <init> addSuccessorToCurrentBasicBlock computeAllFrames computeMethodInfoSize endCurrentBasicBlockWithNoSuccessor hasAsmInstructions hasFrames putAbstractTypes putFrame putMethodInfo visitAbstractType visitAnnotation visitCode visitEnd visitFieldInsn visitFrameEnd visitFrameStart visitInsn visitJumpInsn visitLabel visitLdcInsn visitMaxs visitMethodInsn visitParameter visitTryCatchBlock visitTypeInsn visitVarInsn
jdk/internal/org/objectweb/asm/Symbol <init> getArgumentsAndReturnSizes
jdk/internal/org/objectweb/asm/SymbolTable$Entry <init>
jdk/internal/org/objectweb/asm/SymbolTable <init> addConstant addConstantClass addConstantFieldref addConstantMemberReference addConstantMethodref addConstantNameAndType addConstantString addConstantUtf8 addConstantUtf8Reference addMergedType addType addTypeInternal addUninitializedType computeBootstrapMethodsSize get getClassName getConstantPoolCount getConstantPoolLength getMajorVersion getType hash put putBootstrapMethods putConstantPool setMajorVersionAndClassName
jdk/internal/org/objectweb/asm/Type <clinit> <init> appendDescriptor getArgumentTypes getArgumentsAndReturnSizes getDescriptor getInternalName getReturnTypeOffset getSort getType getTypeInternal
jdk/internal/perf/Perf$GetPerfAction <init> run
jdk/internal/perf/Perf <clinit> <init> getPerf
jdk/internal/perf/PerfCounter$CoreCounters <clinit>
jdk/internal/perf/PerfCounter <clinit> <init> add addElapsedTimeFrom get getZipFileCount getZipFileOpenTime increment newPerfCounter
jdk/internal/ref/Cleaner <clinit> <init> add create
jdk/internal/ref/CleanerFactory$1 <init> newThread
jdk/internal/ref/CleanerFactory <clinit> cleaner
jdk/internal/ref/CleanerImpl$CleanerCleanable <init>
jdk/internal/ref/CleanerImpl$PhantomCleanableRef <init> performCleanup
jdk/internal/ref/CleanerImpl <clinit> <init> getCleanerImpl run setCleanerImplAccess start
jdk/internal/ref/PhantomCleanable <init> clean clear insert isListEmpty remove
jdk/internal/reflect/ConstantPool <clinit> getIntAt getUTF8At
jdk/internal/reflect/ConstructorAccessorImpl <init>
jdk/internal/reflect/DelegatingConstructorAccessorImpl <init> newInstance setDelegate
jdk/internal/reflect/DelegatingMethodAccessorImpl <init> invoke setDelegate
jdk/internal/reflect/FieldAccessorImpl <init>
jdk/internal/reflect/MagicAccessorImpl <init>
jdk/internal/reflect/MethodAccessorImpl <init>
jdk/internal/reflect/NativeConstructorAccessorImpl <clinit> <init> newInstance setParent
jdk/internal/reflect/NativeMethodAccessorImpl <clinit> <init> invoke setParent
jdk/internal/reflect/Reflection <clinit> filter filterFields filterMethods isCallerSensitive isSubclassOf registerFieldsToFilter registerFilter verifyMemberAccess verifyModuleAccess
jdk/internal/reflect/ReflectionFactory$GetReflectionFactoryAction <init> run
jdk/internal/reflect/ReflectionFactory <clinit> <init> checkInitted copyConstructor copyField copyMethod getExecutableSharedParameterTypes getReflectionFactory inflationThreshold newConstructorAccessor newFieldAccessor newInstance newMethodAccessor
jdk/internal/reflect/UnsafeFieldAccessorFactory newFieldAccessor
jdk/internal/reflect/UnsafeFieldAccessorImpl <clinit> <init> ensureObj
jdk/internal/reflect/UnsafeObjectFieldAccessorImpl <init> get set
jdk/internal/util/ArraysSupport <clinit> exactLog2 mismatch newLength
jdk/internal/util/Preconditions$1 <init>
jdk/internal/util/Preconditions checkFromIndexSize checkIndex outOfBoundsExceptionFormatter
jdk/internal/util/StaticProperty <clinit> getProperty javaHome javaLibraryPath sunBootLibraryPath userDir
jdk/internal/util/SystemProps$Raw <init> cmdProperties propDefault
jdk/internal/util/SystemProps <clinit> fillI18nProps initProperties put putIfAbsent
jdk/internal/util/jar/JarIndex <clinit> getJarIndex
jdk/proxy1/$Proxy0 <clinit> <init> annotationType value
jdk/proxy2/$Proxy1 <clinit> <init> annotationType
jdk/proxy2/$Proxy2 <clinit> <init>
jdk/proxy2/$Proxy5 <clinit> <init> annotationType
sun/invoke/util/BytecodeDescriptor unparseMethod unparseSig
sun/invoke/util/VerifyAccess <clinit> getClassModifiers isClassAccessible isMemberAccessible isSamePackage isTypeVisible
sun/invoke/util/VerifyType <clinit> isNullConversion isNullType
sun/invoke/util/Wrapper$Format <clinit> floating format other signed unsigned
sun/invoke/util/Wrapper $values <clinit> <init> basicTypeChar findPrimitiveType forBasicType forPrimitiveType hashChar hashPrim hashWrap isDoubleWord isIntegral isNumeric isSingleWord isSubwordOrInt stackSlots values
sun/net/util/IPAddressUtil <clinit> checkExternalForm checkHostString digit parseAsciiDigit parseAsciiHexDigit scan
sun/net/util/URLUtil urlNoFragString
sun/net/www/MessageHeader <init> grow
sun/net/www/ParseUtil <clinit> decode encodePath fileToEncodedURL firstEncodeIndex match
sun/net/www/URLConnection <clinit> <init>
sun/net/www/protocol/file/FileURLConnection <clinit> <init> closeInputStream
sun/net/www/protocol/file/Handler <init> createFileURLConnection openConnection parseURL
sun/net/www/protocol/jar/Handler <init> canonicalizeString checkNestedProtocol indexOfBangSlash openConnection parseContextSpec parseURL
sun/net/www/protocol/jar/JarFileFactory <clinit> <init> cacheIfAbsent getCachedJarFile getConnection getInstance getOrCreate urlKey
sun/net/www/protocol/jar/JarURLConnection$JarURLInputStream <init> close
sun/net/www/protocol/jar/JarURLConnection <clinit> <init> access$000 connect getInputStream getUseCaches
sun/net/www/protocol/jar/URLJarFile$URLJarFileEntry <init>
sun/net/www/protocol/jar/URLJarFile <clinit> <init> getEntry getJarFile isFileURL
sun/nio/ch/ChannelInputStream <init> close read
sun/nio/ch/FileChannelImpl$Closer <init>
sun/nio/ch/FileChannelImpl <clinit> <init> beginBlocking endBlocking ensureOpen open size
sun/nio/ch/FileDispatcher <init>
sun/nio/ch/FileDispatcherImpl <clinit> <init> size
sun/nio/ch/IOStatus normalize
sun/nio/ch/IOUtil <clinit> load
sun/nio/ch/NativeDispatcher <init>
sun/nio/ch/NativeThread <clinit> supportPendingSignals
sun/nio/ch/NativeThreadSet <clinit> <init> add remove
sun/nio/ch/Util$1 <init>
sun/nio/ch/Util <clinit> getMaxCachedBufferSize
sun/nio/cs/ISO_8859_1 <clinit> <init>
sun/nio/cs/StandardCharsets <clinit> <init> aliases_ISO_8859_1 aliases_US_ASCII aliases_UTF_16 aliases_UTF_16BE aliases_UTF_16LE aliases_UTF_8 charsetForName lookup
sun/nio/cs/StreamDecoder <clinit> <init> close ensureOpen forInputStreamReader implClose implRead implReady inReady read readBytes ready
sun/nio/cs/StreamEncoder <clinit> <init> ensureOpen flush flushBuffer forOutputStreamWriter implFlush implFlushBuffer implWrite isOpen write writeBytes
sun/nio/cs/US_ASCII <clinit> <init>
sun/nio/cs/UTF_16 <init>
sun/nio/cs/UTF_16BE <init>
sun/nio/cs/UTF_16LE <init>
sun/nio/cs/UTF_8$Decoder <clinit> <init> decodeArrayLoop decodeLoop xflow
sun/nio/cs/UTF_8$Encoder <init> encodeArrayLoop encodeLoop isLegalReplacement
sun/nio/cs/UTF_8 <clinit> <init> newDecoder newEncoder updatePositions
sun/nio/cs/Unicode <init>
sun/nio/fs/AbstractBasicFileAttributeView <clinit> <init>
sun/nio/fs/AbstractFileSystemProvider <init>
sun/nio/fs/DefaultFileSystemProvider <clinit> instance theFileSystem
sun/nio/fs/LinuxFileSystem <init>
sun/nio/fs/LinuxFileSystemProvider <init> getFileAttributeView newFileSystem readAttributes
sun/nio/fs/NativeBuffer$Deallocator <init> run
sun/nio/fs/NativeBuffer <clinit> <init> address free owner release setOwner size
sun/nio/fs/NativeBuffers$1 <init> threadTerminated
sun/nio/fs/NativeBuffers <clinit> allocNativeBuffer copyCStringToNativeBuffer getNativeBufferFromCache releaseNativeBuffer
sun/nio/fs/UnixChannelFactory$Flags <init> toFlags
sun/nio/fs/UnixChannelFactory <clinit> newFileChannel open
sun/nio/fs/UnixFileAttributeViews$Basic <init> readAttributes
sun/nio/fs/UnixFileAttributeViews createBasicView
sun/nio/fs/UnixFileAttributes$UnixAsBasicFileAttributes <init> fileKey lastModifiedTime wrap
sun/nio/fs/UnixFileAttributes <init> asBasicFileAttributes fileKey get lastModifiedTime toFileTime
sun/nio/fs/UnixFileKey <init> equals
sun/nio/fs/UnixFileModeAttribute toUnixMode
sun/nio/fs/UnixFileSystem <init> getPath needToResolveAgainstDefaultDirectory normalizeJavaPath normalizeNativePath provider
sun/nio/fs/UnixFileSystemProvider <clinit> <init> checkUri getFileAttributeView getFileSystem getScheme readAttributes theFileSystem
sun/nio/fs/UnixNativeDispatcher <clinit> copyToNativeBuffer open stat
sun/nio/fs/UnixPath <clinit> <init> checkNotNul checkRead encode getByteArrayForSysCalls getFileSystem getParent hashCode initOffsets isEmpty normalize normalizeAndCheck toString toUnixPath
sun/nio/fs/Util <clinit> followLinks jnuEncoding newSet toBytes toString
sun/reflect/annotation/AnnotationInvocationHandler <clinit> <init> cloneArray invoke
sun/reflect/annotation/AnnotationParser$1 <init> run
sun/reflect/annotation/AnnotationParser <clinit> annotationForMap contains parseAnnotation2 parseAnnotations parseAnnotations2 parseArray parseArrayElements parseClassValue parseConst parseEnumValue parseMemberValue parseSelectAnnotations parseSig parseStringArray skipAnnotation skipArray skipMemberValue toClass
sun/reflect/annotation/AnnotationType$1 <init> run
sun/reflect/annotation/AnnotationType <clinit> <init> getInstance invocationHandlerReturnType memberDefaults memberTypes retention
sun/reflect/generics/factory/CoreReflectionFactory <clinit> <init> getDecl getDeclsLoader make makeNamedType makeParameterizedType makeTypeVariable
sun/reflect/generics/parser/SignatureParser <clinit> <init> advance current init make mark markToCurrent parseBounds parseClassSig parseClassSignature parseClassTypeSignature parseClassTypeSignatureSuffix parseFieldTypeSignature parseFormalTypeParameter parseFormalTypeParameters parseIdentifier parsePackageNameAndSimpleClassTypeSignature parseSuperInterfaces parseTypeArgument parseTypeArguments parseTypeSig parseTypeSignature parseTypeVariableSignature parseZeroOrMoreFormalTypeParameters skipIdentifier
sun/reflect/generics/reflectiveObjects/LazyReflectiveObjectGenerator <init>
sun/reflect/generics/reflectiveObjects/ParameterizedTypeImpl <init> getActualTypeArguments make validateConstructorArguments
sun/reflect/generics/reflectiveObjects/TypeVariableImpl <clinit> <init> make
sun/reflect/generics/repository/AbstractRepository <init> getFactory getReifier getTree
sun/reflect/generics/repository/ClassRepository <clinit> <init> make parse
sun/reflect/generics/repository/FieldRepository <init> computeGenericType getGenericType make parse
sun/reflect/generics/repository/GenericDeclRepository <clinit> <init> computeTypeParameters getTypeParameters
sun/reflect/generics/scope/AbstractScope <init>
sun/reflect/generics/scope/ClassScope <init> make
sun/reflect/generics/tree/ClassSignature <init> getFormalTypeParameters make
sun/reflect/generics/tree/ClassTypeSignature <init> accept getPath make
sun/reflect/generics/tree/FormalTypeParameter <init> accept getBounds getName make
sun/reflect/generics/tree/SimpleClassTypeSignature <init> getDollar getName getTypeArguments make
sun/reflect/generics/tree/TypeVariableSignature <init> make
sun/reflect/generics/visitor/Reifier <clinit> <init> getFactory getResult make reifyTypeArguments visitClassTypeSignature visitFormalTypeParameter
sun/security/action/GetBooleanAction <init> run
sun/security/action/GetIntegerAction privilegedGetProperty
sun/security/action/GetPropertyAction privilegedGetProperties privilegedGetProperty
sun/security/jca/GetInstance$Instance <init>
sun/security/jca/GetInstance checkSuperClass getInstance
sun/security/jca/ProviderConfig <clinit> <init> equals expand getProvider shouldLoad
sun/security/jca/ProviderList$1 <init>
sun/security/jca/ProviderList$2 <init> run
sun/security/jca/ProviderList$3 <init>
sun/security/jca/ProviderList <clinit> <init> fromSecurityProperties getProvider getService
sun/security/jca/Providers <clinit> getProviderList getSystemProviderList getThreadProviderList
sun/security/provider/ByteArrayAccess$BE <clinit>
sun/security/provider/ByteArrayAccess b2iBig64 i2bBig i2bBig4
sun/security/provider/DigestBase <clinit> <init> engineDigest engineUpdate implCompressMultiBlock implCompressMultiBlock0 implCompressMultiBlockCheck
sun/security/provider/FileInputStreamPool$StreamRef <init>
sun/security/provider/FileInputStreamPool$UnclosableInputStream <init>
sun/security/provider/FileInputStreamPool <clinit> getInputStream
sun/security/provider/NativePRNG$1 <init> run
sun/security/provider/NativePRNG$2 <clinit>
sun/security/provider/NativePRNG$Blocking <clinit> isAvailable
sun/security/provider/NativePRNG$NonBlocking <clinit> isAvailable
sun/security/provider/NativePRNG$RandomIO <init>
sun/security/provider/NativePRNG$Variant $values <clinit> <init> values
sun/security/provider/NativePRNG <clinit> getEgdUrl initIO isAvailable
sun/security/provider/SHA <init> implCompress implCompress0 implCompressCheck implDigest resetHashes
sun/security/provider/Sun <init> putEntries
sun/security/provider/SunEntries$1 <init> run
sun/security/provider/SunEntries <clinit> <init> add addWithAlias getDeviceFile getSeedSource iterator
sun/security/util/AbstractAlgorithmConstraints <init> checkAlgorithm getAlgorithms
sun/security/util/CryptoAlgorithmConstraints$CryptoHolder <clinit>
sun/security/util/CryptoAlgorithmConstraints <clinit> <init> cachedCheckAlgorithm debug permits
sun/security/util/Debug <clinit> getInstance isOn
sun/security/util/KnownOIDs$1 <init> registerNames
sun/security/util/KnownOIDs$10 <init> registerNames
sun/security/util/KnownOIDs$2 <init> registerNames
sun/security/util/KnownOIDs$3 <init> registerNames
sun/security/util/KnownOIDs$4 <init> registerNames
sun/security/util/KnownOIDs$5 <init> registerNames
sun/security/util/KnownOIDs$6 <init> registerNames
sun/security/util/KnownOIDs$7 <init> registerNames
sun/security/util/KnownOIDs$8 <init> registerNames
sun/security/util/KnownOIDs$9 <init> registerNames
sun/security/util/KnownOIDs $values <clinit> <init> aliases findMatch register registerNames value values
sun/security/util/LazyCodeSourcePermissionCollection <init> add
sun/security/util/SecurityConstants <clinit>
sun/security/util/SecurityProperties <clinit> getOverridableProperty includedInExceptions privilegedGetOverridable
sun/security/util/SecurityProviderConstants <clinit> getAliases store
sun/security/util/SignatureFileVerifier <clinit> initializeMaxSigFileSize
sun/text/resources/cldr/FormatData <init> getContents
sun/text/resources/cldr/FormatData_en <init> getContents
sun/util/calendar/AbstractCalendar <init> getDayOfWeekDateOnOrBefore
sun/util/calendar/BaseCalendar$Date <init> getCachedJan1 getCachedYear hit setCache
sun/util/calendar/BaseCalendar <clinit> <init> getCalendarDateFromFixedDate getDayOfWeekFromFixedDate getFixedDate getGregorianYearFromFixedDate isLeapYear
sun/util/calendar/CalendarDate <init> getDayOfMonth getDayOfWeek getMonth getYear isNormalized setDayOfMonth setDayOfWeek setLeapYear setMonth setNormalized setYear
sun/util/calendar/CalendarSystem$GregorianHolder <clinit>
sun/util/calendar/CalendarSystem <clinit> <init> getGregorianCalendar
sun/util/calendar/CalendarUtils isGregorianLeapYear
sun/util/calendar/Gregorian$Date <init> getNormalizedYear setNormalizedYear
sun/util/calendar/Gregorian <init> newCalendarDate
sun/util/calendar/ZoneInfo <init> clone getLastRawOffset getOffsets getOffsetsByWall getTimeZone
sun/util/calendar/ZoneInfoFile$1 <init> run
sun/util/calendar/ZoneInfoFile <clinit> addOldMapping getZoneInfo getZoneInfo0 load readOffset useOldMapping
sun/util/cldr/CLDRBaseLocaleDataMetaInfo <clinit> <init> availableLanguageTags getLanguageAliasMap
sun/util/cldr/CLDRCalendarDataProviderImpl <clinit> <init> findValue getFirstDayOfWeek getMinimalDaysInFirstWeek retrieveInteger
sun/util/cldr/CLDRLocaleProviderAdapter <clinit> <init> applyAliases applyParentLocales createLanguageTagSet getAdapterType getCalendarDataProvider getCandidateLocales getParentLocale isSupportedProviderLocale lambda$getCalendarDataProvider$1 lambda$new$0
sun/util/locale/BaseLocale$Cache <clinit> <init> createObject normalizeKey
sun/util/locale/BaseLocale$Key <clinit> <init> equals getBaseLocale hashCode normalize
sun/util/locale/BaseLocale <clinit> <init> convertOldISOCodes createInstance equals getInstance getLanguage getRegion getScript getVariant hashCode
sun/util/locale/InternalLocaleBuilder$CaseInsensitiveChar <init>
sun/util/locale/InternalLocaleBuilder <clinit> <init> clear clearExtensions getBaseLocale getLocaleExtensions setExtensions setLanguageTag
sun/util/locale/LanguageTag <clinit> <init> canonicalizeLanguage getExtensions getExtlangs getLanguage getPrivateuse getRegion getScript getVariants isExtlang isLanguage isRegion isScript isVariant parse parseExtensions parseExtlangs parseLanguage parseLocale parsePrivateuse parseRegion parseScript parseVariants
sun/util/locale/LocaleObjectCache$CacheEntry <init>
sun/util/locale/LocaleObjectCache <init> cleanStaleEntries get normalizeKey
sun/util/locale/LocaleUtils caseIgnoreMatch isAlpha isAlphaNumeric isAlphaNumericString isAlphaString isEmpty isLower isNumeric isNumericString isUpper toLower toLowerString toTitleString toUpperString
sun/util/locale/ParseStatus <init> isError reset
sun/util/locale/StringTokenIterator <init> current currentEnd hasNext isDone next nextDelimiter setStart
sun/util/locale/provider/CalendarDataProviderImpl <init> getAvailableLocales
sun/util/locale/provider/CalendarDataUtility$CalendarWeekParameterGetter <clinit> <init> getObject
sun/util/locale/provider/CalendarDataUtility <clinit> findRegionOverride retrieveFirstDayOfWeek retrieveMinimalDaysInFirstWeek
sun/util/locale/provider/CalendarProviderImpl <init> getInstance isSupportedLocale
sun/util/locale/provider/DateFormatSymbolsProviderImpl <init> getInstance isSupportedLocale
sun/util/locale/provider/DecimalFormatSymbolsProviderImpl <init> getInstance isSupportedLocale
sun/util/locale/provider/JRELocaleProviderAdapter <init> getCalendarProvider getCandidateLocales getDateFormatSymbolsProvider getDecimalFormatSymbolsProvider getLanguageTagSet getLocaleData getLocaleResources getLocaleServiceProvider getNumberFormatProvider lambda$getCalendarProvider$11 lambda$getDateFormatSymbolsProvider$3 lambda$getDecimalFormatSymbolsProvider$4 lambda$getNumberFormatProvider$5
sun/util/locale/provider/LocaleProviderAdapter$1 <clinit>
sun/util/locale/provider/LocaleProviderAdapter$Type $values <clinit> <init> getAdapterClassName getTextResourcesPackage getUtilResourcesPackage values
sun/util/locale/provider/LocaleProviderAdapter <clinit> <init> findAdapter forType getAdapter getAdapterPreference toLocaleArray
sun/util/locale/provider/LocaleResources$ResourceReference <init>
sun/util/locale/provider/LocaleResources <clinit> <init> getCalendarData getDecimalFormatSymbolsData getNumberPatterns getNumberStrings removeEmptyReferences
sun/util/locale/provider/LocaleServiceProviderPool <clinit> <init> findProviders getLocalizedObject getLocalizedObjectImpl getLookupLocales getPool
sun/util/locale/provider/NumberFormatProviderImpl <init> getInstance getIntegerInstance isSupportedLocale
sun/util/resources/Bundles$1 <init>
sun/util/resources/Bundles$BundleReference <init>
sun/util/resources/Bundles$CacheKey <init> calculateHashCode clone equals getCause getProviders hashCode setLocale
sun/util/resources/Bundles <clinit> cleanupCache findBundleInCache findBundleOf isValidBundle loadBundleOf of putBundleInCache toOtherBundleName
sun/util/resources/LocaleData$1 <init> run
sun/util/resources/LocaleData$LocaleDataStrategy <clinit> <init> getCandidateLocales getResourceBundleProviderType inJavaBaseModule toBundleName
sun/util/resources/LocaleData <clinit> <init> getBundle getCalendarData getDateFormatData getNumberFormatData
sun/util/resources/cldr/CalendarData <init> getContents
sun/util/resources/cldr/provider/CLDRLocaleDataMetaInfo <clinit> <init> availableLanguageTags getType
sun/util/spi/CalendarProvider <init>
)list"
